package discover

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

const variablePrefix = "CONNECT_"

// debeziumVariables need no prefix in Debezium's image, whose entry point copies each over the prefixed one.
var debeziumVariables = []string{
	"BOOTSTRAP_SERVERS", "GROUP_ID", "CONFIG_STORAGE_TOPIC", "OFFSET_STORAGE_TOPIC", "STATUS_STORAGE_TOPIC", "KEY_CONVERTER", "VALUE_CONVERTER",
}

var debeziumDefaults = [][2]string{{connect.KeyConverterKey, jsonConverter}, {connect.ValueConverterKey, jsonConverter}, {connect.GroupKey, "1"}}

func (p place) composeWorkers(root *document.Node) (workers []*connect.Worker) {
	if services := root.Get("services"); services != nil {
		for i := range services.Entries {
			if worker := p.composeWorker(&services.Entries[i]); worker != nil {
				workers = append(workers, worker)
			}
		}
	}
	return workers
}

func (p place) composeWorker(service *document.Entry) *connect.Worker {
	variables := &document.Node{Kind: document.Map, Entries: variablesOf(service.Value.Get("environment"))}
	isDebezium := variables.Entry("CONFIG_STORAGE_TOPIC") != nil || strings.Contains(service.Value.TextAt("image"), "debezium/connect")
	settings := settingsOf(variables, isDebezium)
	if !slices.ContainsFunc(settings, isWorkerSetting) {
		return nil
	}
	// A service with no image only adds to one in another file.
	isWhole := service.Value.Entry("image") != nil || service.Value.Entry("build") != nil
	partial := !isWhole || service.Value.Entry("env_file") != nil || service.Value.Entry("extends") != nil || p.doc.Template.HasFlow()
	config := connect.NewConfig(settings, partial)
	if isDebezium {
		config = withDefaults(config, service.KeySpan, debeziumDefaults)
	}
	return &connect.Worker{Dialect: connect.Compose, Name: service.Key, Span: service.KeySpan, Config: config, Versions: p.serviceVersions(service.Value)}
}

// isWorkerSetting tells a worker from a tool that only talks to one, with a CONNECT_URL.
func isWorkerSetting(setting connect.Setting) bool {
	return strings.HasPrefix(setting.Key, connect.KeyConverterKey) || strings.HasPrefix(setting.Key, connect.ValueConverterKey) ||
		strings.Contains(setting.Key, ".") && !strings.HasPrefix(setting.Key, "rest.") && catalog.Worker().Key(setting.Key) != nil
}

func settingsOf(variables *document.Node, isDebezium bool) (settings []connect.Setting) {
	for i := range variables.Entries {
		entry := &variables.Entries[i]
		name, prefixed := strings.CutPrefix(entry.Key, variablePrefix)
		isShort := isDebezium && slices.Contains(debeziumVariables, name)
		if !prefixed && !isShort || prefixed && isShort && variables.Entry(name) != nil {
			continue
		}
		setting := connect.NewSetting(strings.ToLower(strings.NewReplacer("___", "-", "__", "_", "_", ".").Replace(name)), entry)
		// A variable with no value takes the shell's. Debezium's image replaces a prefixed one with its
		// default, and an image that was built from it may not.
		if entry.Value.Kind == document.Null || prefixed && isShort && entry.Value.Text != jsonConverter {
			setting.Value, setting.Unknown = "", true
		}
		settings = append(settings, setting)
	}
	return settings
}

// variablesOf reads a map, or a list of NAME=VALUE.
func variablesOf(environment *document.Node) []document.Entry {
	if environment == nil {
		return nil
	}
	entries := slices.Clone(environment.Entries)
	for _, item := range environment.Items {
		name, value, assigned := strings.Cut(item.Text, "=")
		entry := document.Entry{Key: name, KeySpan: item.Span, Value: &document.Node{Text: value, Span: item.Span}}
		if at := strings.Index(item.Span.Text(), name+"="); at >= 0 {
			entry.KeySpan.Start += at
			entry.KeySpan.End = entry.KeySpan.Start + len(name)
			entry.Value.Span.Start = entry.KeySpan.End + 1
		}
		if !assigned {
			entry.Value.Kind = document.Null
		}
		entries = append(entries, entry)
	}
	return entries
}

// serviceVersions reads the image, or the Dockerfile that makes it, and then what the service installs as it starts.
func (p place) serviceVersions(service *document.Node) versions {
	found := versions{}
	if build := service.Get("build"); build == nil {
		found.addImage(service.TextAt("image"))
	} else {
		folder := path.Join(path.Dir(service.Span.File.Path), build.Text, build.TextAt("context"))
		// A Dockerfile that is not here tells nothing.
		text, _ := fs.ReadFile(p.files, path.Join(folder, cmp.Or(build.TextAt("dockerfile"), "Dockerfile")))
		found.addScript(string(text))
	}
	for _, key := range []string{"entrypoint", "command"} {
		if command := service.Get(key); command != nil {
			found.addScript(command.Text)
			for _, item := range command.Items {
				found.addScript(item.Text)
			}
		}
	}
	return found
}
