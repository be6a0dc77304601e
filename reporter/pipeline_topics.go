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
	box.lines = limited(convert(topics, func(topic report.Stage) string { return topicText(topic, direction) }), maxListedTopics)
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

// neighboursBox holds the connectors across the topics, each once.
func neighboursBox(links []report.Neighbour, noun string) node {
	var neighbours []report.Neighbour
	seen := map[report.Neighbour]bool{}
	for _, neighbour := range links {
		if neighbour.Topic = ""; !seen[neighbour] {
			seen[neighbour], neighbours = true, append(neighbours, neighbour)
		}
	}
	if only := neighbours[0]; len(neighbours) == 1 {
		return node{kind: neighbourNode, title: only.Name, named: true, caption: only.Plugin, location: only.Location}
	}
	lines := limited(convert(neighbours, func(n report.Neighbour) string { return n.Name }), maxNeighbours)
	for i := range lines {
		if !lines[i].remark {
			lines[i].location = neighbours[i].Location
		}
	}
	return node{kind: neighbourNode, title: count(len(neighbours), noun), lines: lines}
}
