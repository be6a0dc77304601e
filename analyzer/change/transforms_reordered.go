package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var transformsReordered = Rule{
	Rule: warning(report.Rule{
		ID:      "transforms-reordered",
		Summary: "Transforms run in another order, and records may come out differently.",
		Explanation: "Each transform gets what the one before it made, so a mask, a cast or a filter may now meet other fields. An order that the " +
			"probes show to make no difference gives no finding.",
		Before: poll(crmTopics, "transforms=tag,wrap", tagAndWrap),
		After:  poll(crmTopics, "transforms=wrap,tag", tagAndWrap),
	}),
	check: checkTransformsReordered,
}

const tagAndWrap = "transforms.tag.type=" + kafkaTransforms + "InsertField$Value\ntransforms.tag.topic.field=origin\n" +
	"transforms.wrap.type=" + kafkaTransforms + "HoistField$Value\ntransforms.wrap.field=row"

func checkTransformsReordered(p *pass) {
	at := slices.IndexFunc(p.stages, func(pair *stagePair) bool { return pair.edit == report.StageMoved })
	if at < 0 || p.neverWorked() || len(p.records) == 0 && p.caveat() == "" {
		return
	}
	what := "the transform " + connect.Quote(p.stages[at].now.Name) + " now runs at another point"
	if effects := p.recordEffects(); effects != nil {
		what += ", so " + effects[0]
	} else {
		what += ", so records may come out differently"
	}
	if !slices.ContainsFunc(p.dangers, func(earlier *danger) bool { return earlier.stage != nil && earlier.stage.edit == report.StageMoved }) {
		p.warn(p.lineOf(p.stages[at]), connect.TransformsKey, what, "%s; try a sample with `connectlint run`, and tell the readers of any difference", what).by(p.stages[at])
	}
}
