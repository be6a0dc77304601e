package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var literalSecret = Rule{
	Rule: report.Rule{
		ID:       "literal-secret",
		Severity: report.Warning,
		Summary:  "A password, a key or a token is written in the file.",
		Explanation: "Anyone who can read the repository or Connect's REST API can read it, and git keeps it after it is removed. Refer to it through a " +
			"config provider. A value that looks made up for a demo is a note.",
		Security: true,
		Bad:      sink("consumer.override.ssl.keystore.password=q7Lm2vXe9Tz4"),
		Good:     sink("consumer.override.ssl.keystore.password=${file:/secrets/kafka.properties:keystore}"),
	},
	Check:            checkLiteralSecret,
	HoldsWhenManaged: true,
}

func checkLiteralSecret(p *Pass) {
	for _, setting := range p.Config.Settings {
		secrets := literalSecrets(setting)
		if len(secrets) == 0 {
			continue
		}
		realistic := slices.ContainsFunc(secrets, func(secret string) bool { return !p.looksMadeUp(setting, secret) })
		p.Report(setting, "%s holds a credential in plain text, so anyone who can read this file has it; refer to it through a config provider, and change it if it is real",
			keyOf(setting)).advice(!realistic)
	}
}

func literalSecrets(setting *connect.Setting) []string {
	value := setting.Value
	if setting.Kind != document.String && setting.Kind != document.Number {
		return nil
	}
	if !containsAny(value, "://", "jdbc:", "LoginModule", "PRIVATE KEY") && !strings.HasSuffix(setting.Key, "headers") {
		if setting.Secret && !setting.Unknown && connect.IsSecretKey(setting.Key) && isSecretText(connect.Trim(value)) {
			return []string{connect.Trim(value)}
		}
		return nil
	}
	var secrets []string
	for _, at := range connect.EmbeddedSecrets(value) {
		overlaps := func(other document.Range) bool { return other.Start < at.End && at.Start < other.End }
		if text := value[at.Start:at.End]; isSecretText(text) && !slices.ContainsFunc(document.Placeholders(value), overlaps) && len(document.Placeholders(text)) == 0 {
			secrets = append(secrets, text)
		}
	}
	return secrets
}

// isSecretText rules out switches, blanks, masks, fill-ins, class names and the paths of files.
func isSecretText(text string) bool {
	isPath := hasAnyPrefix(text, "/", "./", "../", "~/") && (strings.Count(text, "/") > 1 || strings.Contains(text[1:], ".")) ||
		hasAnyPrefix(text, "arn:", "org.", "com.", "io.") || hasAnySuffix(text, ".json", ".pem", ".p8", ".p12", ".jks", ".key", ".txt")
	return !isPath && !isFillIn(text) && strings.Trim(text, `*xX."' `) != "" && !connect.Value{Text: text}.Is("true", "false", "none", "null")
}

var madeUpWords = []string{
	"passw", "secret", "change", "example", "sample", "dummy", "demo", "test", "fake", "your", "replace", "placeholder", "redacted", "xxx", "1234",
	"admin", "postgres", "mysql", "oracle", "mongo", "debezium", "confluent", "kafka", "minio", "token",
}

// looksMadeUp recognises the credentials of tutorials: very short, a stock word, a variable's name, or the same as the user.
func (p *Pass) looksMadeUp(setting *connect.Setting, secret string) bool {
	lower := strings.ToLower(secret)
	if len(secret) < 8 || len(secret) < 40 && containsAny(lower, madeUpWords...) || strings.Trim(secret, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-: ") == "" {
		return true
	}
	return strings.Count(setting.Value, secret) > 1 || slices.ContainsFunc(p.Config.Settings, func(other *connect.Setting) bool {
		return hasAnySuffix(other.Key, "user", "username") && len(other.Value) > 2 && strings.HasPrefix(lower, strings.ToLower(other.Value))
	})
}
