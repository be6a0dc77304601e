package reporter

import "github.com/connectlint/connectlint/analyzer/report"

const failureHeading = "If a converter or transform fails:"

func (g *graph) addFailurePath(c *report.Connector) {
	path, former := c.Failure, c.Failure
	if review := reviewOf(c); review.Former != nil {
		former = review.Former.Failure
	}
	open := []edge{{from: anyGuarded, kind: failureEdge, label: "failed record"}}
	if path.DeadLetterTopic != "" || former.DeadLetterTopic != "" {
		open = g.join(open, deadLetterBox(path.DeadLetterTopic, former.DeadLetterTopic))
	}
	outcome := outcomeBox(path)
	if was := outcomeBox(former); was.title != outcome.title {
		outcome.edit, outcome.lines = report.StageAltered, append(outcome.lines, remark("was: "+was.title))
	} else if former.Logged && !path.Logged {
		outcome.edit, outcome.lines = report.StageAltered, append(outcome.lines, remark("was logged"))
	} else if path.Logged && !former.Logged {
		outcome.edit, outcome.lines = report.StageAltered, append(outcome.lines, remark("was not logged"))
	}
	g.join(open, outcome)
}

func deadLetterBox(topic, former string) node {
	box := node{kind: topicNode, title: topic, named: true, caption: "dead letter topic", failure: true}
	switch {
	case topic == "":
		box.title, box.edit = former, report.StageRemoved
	case former == "":
		box.edit = report.StageAdded
	case former != topic:
		box.edit, box.lines = report.StageAltered, []line{{text: "was " + former}}
	}
	return box
}

func outcomeBox(path report.FailurePath) node {
	outcome := node{kind: outcomeNode, failure: true}
	switch path.Tolerance {
	case report.TaskStops:
		outcome.title = "task stops"
	case report.RecordSkipped:
		outcome.title, outcome.caption = "record skipped", "not logged"
	case report.UnknownTolerance:
		outcome.title, outcome.unseen = "task stops or skips it", true
		outcome.lines = []line{remark("tolerance unknown")}
	}
	if path.Logged {
		outcome.caption = "logged"
	}
	return outcome
}
