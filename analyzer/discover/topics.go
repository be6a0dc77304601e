package discover

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// topicSize is a KafkaTopic's number of partitions.
type topicSize struct {
	topic      string
	partitions *document.Entry
	overlay    *connect.Overlay
}

func strimziTopic(resource *document.Node) []topicSize {
	partitions := resource.Get("spec").Entry("partitions")
	if !isStrimzi(resource, "KafkaTopic") || partitions == nil {
		return nil
	}
	return []topicSize{{cmp.Or(resource.TextAt("spec", "topicName"), resource.TextAt("metadata", "name")), partitions, nil}}
}

// topicSizes tell how many partitions the topics have.
type topicSizes struct {
	team      *settings.Settings
	resources map[topicAddress][]*document.Entry
}

type topicAddress struct {
	environment connect.Environment
	topic       string
}

func (s surroundings) sizesOf(found []topicSize) topicSizes {
	sizes := topicSizes{s.team, map[topicAddress][]*document.Entry{}}
	for _, size := range found {
		file := size.partitions.KeySpan.File.Path
		environment := s.siteOf(file, size.overlay).EnvironmentOf(file)
		for _, within := range slices.Compact([]connect.Environment{environment, environment.Wider()}) {
			address := topicAddress{within, size.topic}
			sizes.resources[address] = append(sizes.resources[address], size.partitions)
		}
	}
	return sizes
}

// Partitions prefers the settings. Otherwise it takes the only resource in the environment, or in its deployment stage.
func (t topicSizes) Partitions(c *connect.Connector, topic string) connect.Value {
	declared := t.team.Topics
	if c.Declared != nil {
		declared = slices.Concat(c.Declared.Topics, declared)
	}
	entries := t.resources[topicAddress{c.Environment, topic}]
	if entries == nil {
		entries = t.resources[topicAddress{c.Environment.Wider(), topic}]
	}
	if i := slices.IndexFunc(declared, func(d *settings.Topic) bool { return d.Partitions != nil && d.Matches(topic) }); i >= 0 {
		entries = []*document.Entry{declared[i].Node.Entry("partitions")}
	}
	if len(entries) != 1 || entries[0] == nil {
		return connect.Value{Unknown: true}
	}
	setting := connect.NewSetting("partitions", entries[0])
	return connect.Value{Text: setting.Value, Unknown: setting.Unknown, Setting: &setting}
}

// addApplications makes a writer of each declared topic that has a format.
func addApplications(project *connect.Project, files fs.FS, team *settings.Settings) {
	for _, environment := range append([]*settings.Environment{{Topics: team.Topics}}, team.Declared...) {
		for _, topic := range environment.Topics {
			if topic.Key == "" && topic.Value == "" {
				continue
			}
			application := connect.NewApplication(topic, connect.Environment{Name: environment.Name})
			project.Applications = append(project.Applications, application)
			for _, file := range []string{topic.KeySchema, topic.Schema} {
				if text, err := fs.ReadFile(files, file); err == nil {
					application.SchemaTexts[file] = strings.TrimPrefix(string(text), "\ufeff")
				} else if file != "" {
					project.Notices = append(project.Notices, fmt.Sprintf("The schema %q in %s cannot be read, so its fields are unknown. Correct the path.", file, team.File))
				}
			}
		}
	}
}
