package rules_test

import (
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

func TestFindingOnAPairIsNewWhicheverIsAdded(t *testing.T) {
	for _, id := range []string{"connectors-clash", "dlq-loop", "mirror-policies-differ"} {
		pair := rules.Find(id).Bad
		for _, base := range [][]report.ExampleFile{pair[:1], pair[1:], pair} {
			result, err := analyzer.Analyze(filesOf(pair), analyzer.Options{Base: &analyzer.Base{Files: filesOf(base)}})
			if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.Rule == id })
			if at < 0 || result.Findings[at].Old != (len(base) == 2) || len(result.Findings[at].Related) != 1 {
				t.Errorf("%s, on a base of %d from %s: got %+v", id, len(base), base[0].Name, result.Findings)
			}
		}
	}
}

func TestMirrorInheritsItsWorkersConverter(t *testing.T) {
	const worker = "bootstrap.servers=west:9092\ngroup.id=connect\nconfig.storage.topic=configs\noffset.storage.topic=offsets\nstatus.storage.topic=status\n" +
		"key.converter=org.apache.kafka.connect.json.JsonConverter\nvalue.converter=org.apache.kafka.connect.json.JsonConverter\n"
	mirror := rules.Find("mirror-policies-differ").Good[0]
	findings := analyze(t, filesOf([]report.ExampleFile{mirror, {Name: "connect-distributed.properties", Text: worker}})).Findings
	if len(findings) != 1 || findings[0].Rule != "mirror-alters-records" || findings[0].File != mirror.Name || len(findings[0].Related) != 1 {
		t.Errorf("got:\n%s", lines(findings))
	}
}
