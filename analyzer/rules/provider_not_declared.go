package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var providerNotDeclared = Rule{
	Rule: report.Rule{
		ID:       "provider-not-declared",
		Severity: report.Error,
		Summary:  "A value refers to a config provider that the worker does not declare.",
		Explanation: "Connect leaves such a reference as it is, so the plugin gets the text `${name:…}` in place of the secret. A provider must be in the " +
			"worker's `config.providers` and have a class. Strimzi declares a few of its own.",
		Bad:  withWorker(sink("file=${env:AUDIT_FILE}")),
		Good: withWorker(sink("file=${env:AUDIT_FILE}"), "config.providers=env", "config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider"),
	},
	Check: checkProviderNotDeclared,
}

var (
	strimziProviders = []string{"strimzienv", "strimzifile", "strimzidir", "strimzisecrets"}
	usualProviders   = []string{"file", "env", "dir", "directory", "secrets", "configmaps", "vault", "secretsmanager"}
)

func checkProviderNotDeclared(p *Pass) {
	declared := p.WorkerValue(connect.ProvidersKey)
	if declared.Unknown {
		return
	}
	var seen []string
	if p.Worker.Dialect == connect.Strimzi {
		seen = slices.Clone(strimziProviders)
	}
	for _, setting := range p.Config.Settings {
		for _, name := range setting.Providers() {
			if slices.Contains(seen, name) || !p.meansProvider(setting, name) {
				continue
			}
			seen = append(seen, name)
			classKey := connect.ProvidersKey + "." + name + ".class"
			fix := "add it to the worker's config.providers, with its class"
			if slices.Contains(declared.Items(), name) {
				if fix = "set " + connect.Quote(classKey) + " on the worker"; !p.Worker.Config.Lacks(classKey) {
					continue
				}
			} else if declared.Filled() {
				fix = "use " + either(declared.Items()) + ", or " + fix
			}
			finding := p.Report(setting, "%s has no config provider %s, so %s gets the reference itself and not its value; %s", p.theWorker(), connect.Quote(name), keyOf(setting), fix)
			p.onWorker(finding, connect.ProvidersKey, "the worker's providers").About(name)
		}
	}
}

// meansProvider tells a provider from a build tool's ${DB_HOST:localhost}, and from a plugin's own
// language, such as Camel's ${date:now}.
func (p *Pass) meansProvider(setting *connect.Setting, name string) bool {
	if slices.Contains(usualProviders, name) {
		return true
	}
	owner := ownerAmong(p.components, setting.Key)
	return owner.Plugin != nil && name != strings.ToUpper(name) && !strings.ContainsAny(name, "._")
}
