package rules

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var maskMissesField = Rule{
	Rule: report.Rule{
		ID:          "mask-misses-field",
		Severity:    report.Error,
		Security:    true,
		Summary:     "A mask or an exclusion finds no such field, and the column gets through.",
		Explanation: "`MaskField` and `ReplaceField` look only at top-level fields, and silently ignore a name that is not there. Before the unwrap, the columns are inside `before` and `after`; after a rename, they have their new names.",
		Bad:         cdc("transforms=mask,unwrap", maskSSN, unwrapRewrite),
		Good:        cdc("transforms=unwrap,mask", maskSSN, unwrapRewrite),
	},
	Check: checkMaskMissesField,
}

func checkMaskMissesField(p *Pass) {
	for _, s := range p.skips(record.MissingField, false) {
		hides := s.stage.Is(maskFieldClass) || s.stage.Is(kafkaTransforms+"ReplaceField") && (s.Key == "exclude" || s.Key == "blacklist")
		column := strings.TrimPrefix(strings.TrimPrefix(s.Field, "after."), "before.")
		if !hides || !flow.Carries(sideOf(s.stage, &s.Record).Value, column) {
			continue
		}
		why, fix := "an earlier transform has renamed or moved it", "name the field as it is at this point"
		if flow.IsEnvelope(sideOf(s.stage, s.Before(s.step)).Value) {
			why, fix = "it gets the change envelope, where columns are inside before and after", "run it after ExtractNewRecordState, and name the column alone"
		}
		problem := fmt.Sprintf("%s gets through, because %s finds no such field: %s", connect.Quote(s.Field), nameOf(s.stage), why)
		if finding := p.reportOn(s.Journey, s.stage, settingOf(s.stage, s.Key), problem, fix); finding != nil {
			// A stage that we cannot follow may still remove it.
			finding.About(column).assuming(s.Outcome == report.UnknownOutcome)
		}
	}
}
