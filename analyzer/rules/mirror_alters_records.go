package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var mirrorAltersRecords = Rule{
	Rule: report.Rule{
		ID:       "mirror-alters-records",
		Severity: report.Error,
		Summary:  "A MirrorMaker connector's converters change the bytes that it copies.",
		Explanation: "MirrorMaker hands Connect raw bytes, so the key, value and header converters must all be ByteArrayConverter. JsonConverter writes " +
			"Base64, and so does the default header converter. Nothing fails.",
		Bad:  example("mirror.properties", mirrorSource+jsonValues+"\n"),
		Good: example("mirror.properties", mirrorSource+rawConverters),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.AltersBytes) },
}

const (
	mirrorPackage  = "org.apache.kafka.connect.mirror."
	mirrorClusters = "source.cluster.alias=east\nsource.cluster.bootstrap.servers=east:9092\ntarget.cluster.bootstrap.servers=west:9092\n"
	mirrorSource   = "name=east-topics\nconnector.class=" + mirrorPackage + "MirrorSourceConnector\n" + mirrorClusters
	rawConverter   = ".converter=org.apache.kafka.connect.converters.ByteArrayConverter\n"
	rawConverters  = "key" + rawConverter + "value" + rawConverter + "header" + rawConverter
)
