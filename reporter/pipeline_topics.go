package reporter

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// topicsBox holds all the topics, because side by side they would shrink the picture.
func topicsBox(topics []report.Stage, direction report.Direction) node {
	box := stageBox(topicNode, topics[0])
	if len(topics) == 1 && box.title != "" {
		box.caption = "topic" + topicQualifier(topics[0], direction)
		return box
	}
	box.title, box.named, box.faults = "topics", false, firstFault(topics)
	box.unseen = !slices.ContainsFunc(topics, func(topic report.Stage) bool { return !topic.Unknown })
	box.edit = editOfBox(topics)
	box.lines = limitedLines(editedFirst(convert(topics, func(topic report.Stage) line {
		return line{text: topicText(topic, direction), edit: editWithin(box, topic)}
	})), maxListedTopics)
	return box
}

func topicText(topic report.Stage, direction report.Direction) string {
	return strings.TrimSpace(topic.Name + topicQualifier(topic, direction))
}

func topicQualifier(topic report.Stage, direction report.Direction) string {
	switch {
	case topic.Unknown || topic.Name == "":
		return " (name unknown)"
	case topic.Pattern && direction == report.Sink:
		return " (regex)"
	case topic.Pattern:
		return " (pattern)"
	default:
		return ""
	}
}
