package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var strimziIgnoredKey = Rule{
	Rule: report.Rule{
		ID:       "strimzi-ignored-key",
		Severity: report.Warning,
		Summary:  "Strimzi drops this key from spec.config.",
		Explanation: "The name, the class, the task count and the plugin's version come from `metadata.name`, `spec.class`, `spec.tasksMax` and " +
			"`spec.version`. In `spec.config` they are dropped, with only a line in the operator's log. If both places agree the finding is a " +
			"note.",
		Bad:  strimziSink("  config:\n    tasks.max: 4\n    topics: audit\n"),
		Good: strimziSink("  tasksMax: 4\n  config:\n    topics: audit\n"),
	},
	Check: checkStrimziIgnoredKey,
}

var strimziFields = map[string]string{
	connect.NameKey: "metadata.name", connect.ClassKey: "spec.class", connect.TasksKey: "spec.tasksMax", "connector.plugin.version": "spec.version",
}

func checkStrimziIgnoredKey(p *Pass) {
	if p.Dialect != connect.Strimzi {
		return
	}
	for _, dropped := range p.Dropped {
		if field := strimziFields[dropped.Key]; field != "" && dropped != p.classHolder() {
			used := p.Config.Get(dropped.Key)
			same := used.Text == connect.Trim(dropped.Value) || used.Setting == nil && dropped.Key == connect.TasksKey && dropped.Value == "1"
			p.Report(dropped, "Strimzi drops %s from spec.config, so %s has no effect; use %s alone", dropped.Key, dropped.Quoted(), field).
				advice(same || used.Unknown || dropped.Unknown && used.Setting != nil)
		}
	}
}
