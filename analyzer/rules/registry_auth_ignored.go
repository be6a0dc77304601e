package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var registryAuthIgnored = Rule{
	Rule: report.Rule{
		ID:       "registry-auth-ignored",
		Severity: report.Warning,
		Summary:  "Schema registry credentials are set but never sent.",
		Explanation: "The registry client reads `basic.auth.user.info` only when `basic.auth.credentials.source` is `USER_INFO`. By default it looks for " +
			"credentials in the URL.",
		Fixes: "Adds the key beside the converter's class.",
		Bad:   sink(avroValues, registryURL, "value.converter.basic.auth.user.info=${env:REGISTRY_LOGIN}"),
		Good:  sink(avroValues, registryURL, "value.converter.basic.auth.user.info=${env:REGISTRY_LOGIN}", "value.converter.basic.auth.credentials.source=USER_INFO"),
	},
	Check: checkRegistryAuthIgnored,
}

func checkRegistryAuthIgnored(p *Pass) {
	const sourceKey = "basic.auth.credentials.source"
	for _, u := range p.known {
		if !strings.HasSuffix(u.name, "basic.auth.user.info") || u.Value == "" || !usesConfluentRegistry(u.owner) {
			continue
		}
		prefix := u.owner.Prefix
		// The client takes each of its keys with or without "schema.registry." before it.
		if p.lacks(prefix+sourceKey) && p.lacks(prefix+"schema.registry."+sourceKey) && !strings.Contains(p.get(prefix+registryURLKey).Text, "@") {
			finding := p.Report(u.Setting, "%s is never sent, so a registry that needs it answers 401 for every record; set %s=USER_INFO", keyOf(u.Setting), prefix+sourceKey)
			// The class is plain text to copy, which the credentials are not.
			if class := u.owner.Class.Setting; class != nil {
				finding.fixedBy("add "+connect.Quote(prefix+sourceKey)+` with the value "USER_INFO"`, fix.Add(class, prefix+sourceKey, "USER_INFO"))
			}
		}
	}
}
