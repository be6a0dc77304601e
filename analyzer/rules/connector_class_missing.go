package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var connectorClassMissing = Rule{
	Rule: report.Rule{
		ID:       "connector-class-missing",
		Severity: report.Error,
		Summary:  "A connector does not say which class it runs.",
		Explanation: "Connect finds the plugin by `connector.class` and by no other key, and Strimzi by `spec.class`. Without it the connector is " +
			"rejected. The finding is a warning when no other key holds the class, because a deployment tool may add it, except in a REST body of a declared environment.",
		Bad:  example("sink.properties", "name=audit-file\nclass=org.apache.kafka.connect.file.FileStreamSinkConnector\ntopics=audit\n"),
		Good: example("sink.properties", "name=audit-file\nconnector.class=org.apache.kafka.connect.file.FileStreamSinkConnector\ntopics=audit\n"),
	},
	Check: checkConnectorClassMissing,
}

func checkConnectorClassMissing(p *Pass) {
	class := p.Component.Class
	switch holder := p.classHolder(); {
	case !class.Empty():
	case class.Setting != nil:
		p.Report(class.Setting, "%s is empty, so %s; name the connector's class", keyOf(class.Setting), rejected)
	case p.Dialect == connect.Strimzi:
		p.Report(holder, "spec.class is missing and Strimzi reads the class from nowhere else, so the connector is not created; set spec.class")
	case holder != nil:
		p.Report(holder, `Connect does not read %s from %s, so it rejects the connector; rename the key to "connector.class"`, holder.Quoted(), connect.Quote(holder.Key))
	case p.Declared != nil && p.Dialect == connect.RESTBody:
		p.Report(nil, "connector.class is missing, so %s; name the connector's class", rejected)
	default:
		p.Report(nil, "connector.class is missing, so %s unless a deployment tool adds it; name the connector's class", rejected).AtMost(report.Warning)
	}
}

// classHolder returns the setting that has the class under another key, or nil.
func (p *Pass) classHolder() *connect.Setting {
	if !p.Config.Lacks(connect.ClassKey) {
		return nil
	}
	for _, setting := range slices.Concat(p.Config.Settings, p.Dropped) {
		if setting.Key == "class" || setting.Key == "connector" || setting.Key == "connector.class.name" || isNear(setting.Key, connect.ClassKey) {
			return setting
		}
	}
	return nil
}
