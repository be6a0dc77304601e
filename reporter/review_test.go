package reporter

import (
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func edited(edit report.Edit, stage report.Stage) report.Stage {
	stage.Edit = edit
	return stage
}

func setting(key, before, after string) report.SettingChange {
	value := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	return report.SettingChange{Key: key, Before: value(before), After: value(after), Location: at("connectors/shop-cdc.json", 9)}
}

func reviewed(former, head pipeline, review report.Review) report.Connector {
	c, base := head.connector(), former.connector()
	review.Former = &base
	c.Change, c.Review = report.Modified, &review
	return c
}

// editedSource has a stage of each edit, and readers that the change reaches, cuts off and spares.
func editedSource() report.Connector {
	unwrap, cast := transform("unwrap", "ExtractNewRecordState"), transform("cast", "Cast$Value", "spec: total:float64")
	former, head := ordersSource, ordersSource
	former.transforms = stages{cast, unwrap, edited(report.StageRemoved, gated(notTombstones, transform("mask", "MaskField$Value", "fields: ssn"))), transform("route", "RegexRouter")}
	former.topics = stages{topics("shop.public.orders")[0], edited(report.StageRemoved, topics("users")[0])}
	head.transforms = passing("row",
		unwrap, edited(report.StageMoved, cast), edited(report.StageAdded, transform("stamp", "InsertField$Value", "timestamp.field: loaded_at")),
		edited(report.StageAltered, transform("route", "RegexRouter", `regex: .*\.(users|admins)`, "replacement: crm.$1")))
	head.topics = stages{former.topics[0], edited(report.StageAdded, topics("crm.users")[0])}
	head.neighbours = neighbours("JdbcSinkConnector", "shop.public.orders", "orders-sink", "orders-audit")
	inherited := setting("key.converter.schemas.enable", "true", "false")
	inherited.Origin = "inherited from worker.properties"
	unmasked := []report.Difference{{Aspect: `field "ssn"`, Before: "masked", After: "as in the database"}, {Aspect: `field "loaded_at"`, After: "timestamp"}}
	return reviewed(former, head, report.Review{
		Effect:  `"ssn" now reaches "crm.users" unmasked`,
		Reaches: slices.Concat(head.neighbours[:1], neighbours("S3SinkConnector", "users", "users-archive")),
		Settings: []report.SettingChange{
			setting("database.password", "[redacted]", "[redacted]"), inherited, setting("transforms.mask.fields", "ssn", ""),
			setting("transforms.route.regex", `.*\.(users)`, `.*\.(users|admins)`), setting("transforms.route.replacement", "$1", "crm.$1"),
		},
		Records: []report.RecordChange{
			{Title: `an insert into "public.users"`, Differences: unmasked}, {Title: `an update of "public.users"`, Differences: unmasked},
			{Title: `a delete from "public.users"`, Differences: []report.Difference{{Aspect: "topic", Before: `"users"`, After: `"crm.users"`}}},
		},
	})
}

// editedSink has another converter, and now loses the records that fail.
func editedSink() report.Connector {
	former, head := ordersSink, ordersSink
	former.failure, head.failure = report.FailurePath{DeadLetterTopic: "orders-dlq"}, report.FailurePath{Tolerance: report.RecordSkipped}
	head.converters = passing("row", head.converters[0], edited(report.StageAltered, converter("value", "AvroConverter")))
	c := reviewed(former, head, report.Review{
		Effect:   "a record that fails is now lost without a trace",
		Settings: []report.SettingChange{setting("errors.tolerance", "", "all"), setting("errors.deadletterqueue.topic.name", "orders-dlq", "")},
	})
	c.Stages[len(c.Stages)-1].Edit = report.StageAltered
	return c
}

// upgrade has n connectors that change for one cause, of which the last differs from the rest.
func upgrade(n int) *report.Report {
	r, p := &report.Report{Compared: true}, ordersSource
	flipped := setting("tombstones.on.delete", "true", "false")
	flipped.Origin = "default in debezium 3.2"
	for _, p.name = range numbered("cdc-%d", n) {
		r.Connectors = append(r.Connectors, reviewed(p, p, report.Review{Effect: "one default changes", Cause: "debezium 2.7 → 3.2", Settings: []report.SettingChange{flipped}}))
	}
	last := r.Connectors[n-1].Review
	last.Effect, last.Settings = "deletes no longer arrive", append(last.Settings, setting("skipped.operations", "t", "d"))
	return r
}

func TestReviewsInEachFormat(t *testing.T) {
	r := upgrade(2)
	r.Connectors = append(r.Connectors, editedSink(), editedSource())
	r.Findings = []report.Finding{{
		Rule: "unmasked", Severity: report.Warning, Location: r.Connectors[3].Location, Connector: "shop-cdc", Message: `"ssn" is no longer masked`, AboutChange: true,
	}}
	r.Removed = []report.Connector{{Name: "legacy", Location: at("legacy.json", 1), Review: &report.Review{Effect: `removed: nothing writes "old" any more`}}}
	for _, extension := range []string{"txt", "json", "md"} {
		golden(t, "reports/review."+extension, written(t, formats(r, TextOptions{})[extension]))
	}
}

func TestOneCauseIsOneSectionThatDrawsEveryConnector(t *testing.T) {
	r := upgrade(150)
	page := Markdown(r, MarkdownOptions{})
	open, _, _ := strings.Cut(page, "<details>")
	if lines, drawn := strings.Count(open, "\n"), strings.Count(page, "```mermaid"); lines > 12 || drawn != 150 || !strings.Contains(open, "`cdc-150`: deletes no longer arrive") {
		t.Errorf("%d diagrams after\n%s", drawn, open)
	}
	for limit := 1000; limit < 9000; limit += 331 {
		cut := Markdown(r, MarkdownOptions{MaxBytes: limit})
		if len(cut) > limit || strings.Count(cut, "<details>") != strings.Count(cut, "</details>") || !strings.Contains(cut, count(150-strings.Count(cut, "```mermaid"), "diagram")) {
			t.Fatalf("for a limit of %d:\n%s", limit, cut)
		}
	}
}

func TestLargestReviewFitsAComment(t *testing.T) {
	c, long := editedSource(), strings.Repeat("<a> ", 2000)
	c.Review.Effect, c.Review.Records = long, nil
	for _, name := range numbered("%d"+long, 100) {
		c.Review.Settings = append(c.Review.Settings, report.SettingChange{Key: name, Before: &long, After: &name, Origin: long})
		c.Review.Records = append(c.Review.Records, report.RecordChange{Title: long, Differences: slices.Repeat([]report.Difference{{Aspect: name, Before: long, After: long}}, 100)})
	}
	comment := DiagramComment(c, permalink)
	if len(comment) > 60_000 {
		t.Errorf("the comment has %d bytes", len(comment))
	}
	for _, counted := range []string{"And 92 more differences", "And 95 more records", "And 85 more settings"} {
		if !strings.Contains(comment, counted) {
			t.Errorf("%q is missing", counted)
		}
	}
}

func TestContrastKeepsWhatDiffers(t *testing.T) {
	tables := strings.Join(numbered("public.table%d", 40), ",")
	for _, c := range [][4]string{
		{"a,b", "a,c", "a,b", "a,c"},
		{"", "all", "not set", "all"},
		{"[redacted]", "[redacted]", "[redacted]", "another value"},
		{tables, tables + ",public.users", "…public.table40", "…public.table40,public.users"},
		{tables + ",x.é," + tables, tables + ",x.è," + tables, "…x.é,…", "…x.è,…"},
		{"io.confluent.connect.avro.AvroConverter", "io.confluent.connect.json.JsonSchemaConverter", "…avro.AvroConverter", "…json.JsonSchemaConverter"},
	} {
		if before, after := contrast(setting("key", c[0], c[1])); before != c[2] || after != c[3] {
			t.Errorf("got %q and %q, want %q and %q", before, after, c[2], c[3])
		}
	}
}

func TestDangerInAPatchSortsFirst(t *testing.T) {
	calm := report.Connector{Name: "calm", Location: at("base/calm.yaml", 1), Change: report.Modified}
	patched := report.Connector{Name: "patched", Location: at("base/patched.yaml", 1), Change: report.Modified, Layers: []report.Extent{{Location: at("prod/patch.yaml", 1)}}}
	danger := report.Finding{Connector: "patched", Location: at("prod/patch.yaml", 7), AboutChange: true}
	changes := changesOf(&report.Report{Connectors: []report.Connector{calm, patched}, Findings: []report.Finding{danger}})
	if first := changes[0].connectors[0].Name; first != "patched" {
		t.Errorf("%s comes first", first)
	}
}
