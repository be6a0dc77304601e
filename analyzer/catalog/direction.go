package catalog

import (
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/report"
)

// directions covers connectors of which nothing else is known.
var directions = sync.OnceValue(func() map[string]report.Direction {
	byClass := map[string]report.Direction{}
	for direction, classes := range decode[map[report.Direction][]string]("data/directions.json") {
		for _, class := range classes {
			byClass[class] = direction
		}
	}
	return byClass
})

// DirectionOf tells whether a connector class is a source or a sink, and whether only its name says so.
func DirectionOf(class string) (direction report.Direction, guessed bool) {
	if plugin := Find(Connector, class); plugin != nil {
		return plugin.Direction, false
	}
	if direction, ok := directions()[class]; ok {
		return direction, false
	}
	direction = directionInName(SimpleName(class))
	if direction == report.UnknownDirection {
		direction = directionInPackage(class)
	}
	return direction, direction != report.UnknownDirection
}

// directionInName goes by the last of the two words, as in DataSourceSinkConnector.
func directionInName(name string) report.Direction {
	last := func(title, upper string) int {
		return max(strings.LastIndex(name, title), strings.LastIndex(name, upper))
	}
	return later(last("Source", "_SOURCE"), last("Sink", "_SINK"))
}

// directionInPackage takes whole segments only: "opensource" says nothing.
func directionInPackage(class string) report.Direction {
	return later(strings.LastIndex(class, ".source."), strings.LastIndex(class, ".sink."))
}

func later(sourceAt, sinkAt int) report.Direction {
	switch {
	case sourceAt > sinkAt:
		return report.Source
	case sinkAt > sourceAt:
		return report.Sink
	default:
		return report.UnknownDirection
	}
}
