package connect

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Redacted stands in for a secret in every output.
const Redacted = "[redacted]"

var (
	secretEndings = []string{
		"password", "passwd", "pwd", "passphrase", "passcode", "secret", "token", "credential", "credentials", "credentialsjson",
		"apikey", "secretkey", "privatekey", "accesskey", "accountkey", "masterkey", "sharedkey", "saskey", "licensekey",
		"keystorekey", "encryptionkey", "authkey", "customerkey", "authorization", "userinfo", "jaasconfig", "license", "keyfile", "keytabbase64",
	}
	// A key that mentions a password and ends like this says how or where, and holds no secret.
	descriptiveEndings = []string{
		"file", "path", "location", "class", "provider", "type", "enabled", "enable", "source", "name", "mode", "ms",
		"field", "fields", "ref", "id", "arn", "url", "region", "predicate", "negate", "regex", "replacement", "spec",
		"exclude", "include", "renames", "pattern",
	}
)

// IsSecretKey tells from a key's name whether its whole value is a credential.
func IsSecretKey(key string) bool {
	var buffer [96]byte
	letters := buffer[:0]
	for i := max(0, len(key)-len(buffer)); i < len(key); i++ {
		if c := key[i] | 0x20; 'a' <= c && c <= 'z' || '0' <= key[i] && key[i] <= '9' {
			letters = append(letters, c)
		}
	}
	name := string(letters)
	endsIn := func(ending string) bool { return strings.HasSuffix(name, ending) }
	if slices.ContainsFunc(secretEndings, endsIn) || strings.HasSuffix(key, ".pass") {
		return true
	}
	mentions := strings.Contains(name, "passw") || strings.Contains(name, "secret") || strings.Contains(name, "privatekey")
	return mentions && !slices.ContainsFunc(descriptiveEndings, endsIn)
}

// MayHoldSecret is the wider test, for what must not be shown: it adds a misspelt secret key, and
// the text that InsertField and InsertHeader add, which may be a token.
func MayHoldSecret(key string) bool {
	word := strings.ToLower(key[strings.LastIndexAny(key, "._-")+1:])
	return IsSecretKey(key) || lettersApart(word, "password") <= 2 || lettersApart(word, "secret") <= 1 ||
		strings.HasSuffix(key, ".static.value") || strings.HasSuffix(key, ".value.literal")
}

// isStraySecret recognises a key with no value that nothing reads, and that may be a secret or a
// piece of one: a line whose backslash was lost, or "{password:abc}" in YAML.
func (s *Setting) isStraySecret() bool {
	if strings.Trim(s.Value, "=") != "" || s.Kind != document.String && s.Kind != document.Null {
		return false
	}
	if at := strings.IndexAny(s.Key, ":= "); at > 0 && IsSecretKey(s.Key[:at]) {
		return true
	}
	const shortestToken = 12
	isToken := len(s.Key) >= shortestToken && strings.ContainsFunc(s.Key, unicode.IsUpper) && strings.ContainsFunc(s.Key, unicode.IsDigit)
	return !strings.Contains(s.Key, ".") && (isToken || s.ValueSpan.Start == s.KeySpan.End)
}

// lettersApart counts the letters that only one of two words has, in whatever order.
func lettersApart(a, b string) int {
	for _, letter := range b {
		if rest := strings.Replace(a, string(letter), "", 1); rest != a {
			a, b = rest, strings.Replace(b, string(letter), "", 1)
		}
	}
	return len(a) + len(b)
}

const secretName = `(?:passw(?:or)?d|pwd|passphrase|secret|token|api[-_.]?key|(?:account|access|private|secret)[-_.]?key|\bsig(?:nature)?)`

// joinedSecrets finds the next line or the comment that a slip has joined to a value. That is reason
// enough to hide the rest, and too little for a finding.
var joinedSecrets = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(\w\.` + secretName + `\s*:\s*|\s#.*?` + secretName + `[ :=]+).+`)
})

// embeddedSecrets has one group in each branch, around the secret.
var embeddedSecrets = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)` + strings.Join([]string{
		// In a properties file, a URL on a line of its own loses its scheme to the key.
		`(?::|^)//[^/\s:@]*:([^\s]*)@`,
		`jdbc:oracle:\w+:[^/\s@:]+/(\S+)@`,
		`https?://([\w-]{20,})@`,
		`hooks\.slack\.com/services/(\S+)`,
		`\b(?:bearer|basic) +([\w.~+/=-]{6,})`,
		`authorization["']?\s*[:=]\s*["']?(?:(?:bearer|basic) +)?([^"',|\n]+)`,
		`(-----BEGIN [A-Z ]*PRIVATE KEY.*)`,
		secretName + `\\?["']?\s*[=:]\s*\\?"((?:[^"\\]|\\.)*)`,
		secretName + `["']?\s*[=:]\s*'([^']*)`,
		secretName + `=(\{[^}]*\}|[^&;\s]+)`,
		`(?:api[-_]?key|-token|-secret)\s*:\s*([^,|\s]+)`,
	}, "|"))
})

// EmbeddedSecrets finds the credentials inside a URL, a JAAS line, a header list or a JSON text.
func EmbeddedSecrets(text string) []document.Range {
	if !mayEmbedSecret(text) {
		return nil
	}
	var found []document.Range
	for _, match := range embeddedSecrets().FindAllStringSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			if match[group] < match[group+1] {
				found = append(found, document.Range{Start: match[group], End: match[group+1]})
			}
		}
	}
	return found
}

// secretHints has a word from every branch of embeddedSecrets.
var secretHints = []string{"@", "slack", "bearer ", "basic ", "authorization", "pass", "pwd", "secret", "token", "api", "account", "access", "private", "sig"}

// mayEmbedSecret spares most texts the regular expression, which is slow.
func mayEmbedSecret(text string) bool {
	if !strings.ContainsAny(text, "=:@/ ") {
		return false
	}
	lower := strings.ToLower(text)
	return slices.ContainsFunc(secretHints, func(hint string) bool { return strings.Contains(lower, hint) })
}

// Redact hides the credentials inside a text.
func Redact(text string) string {
	if !mayEmbedSecret(text) {
		return text
	}
	var kept []string
	from := 0
	for _, at := range EmbeddedSecrets(text) {
		kept, from = append(kept, text[from:at.Start]), at.End
	}
	return joinedSecrets().ReplaceAllString(strings.Join(append(kept, text[from:]), Redacted), "${1}"+Redacted)
}

// Quote prepares any part of a config for a message: redacted, short, on one line and in quotes.
// For a whole value use Setting.Quoted, which also knows the key.
func Quote(text string) string { return `"` + Shorten(Redact(text), 100) + `"` }

// Safe prepares a name for a report: redacted, short and on one line.
func Safe(text string) string { return Shorten(Redact(text), 250) }

// Quoted returns the value, ready for a message.
func (s *Setting) Quoted() string { return Quote(s.Shown()) }

// Shorten puts a text on one line of at most so many characters.
func Shorten(text string, limit int) string {
	if len(text) > limit {
		if runes := []rune(text); len(runes) > limit {
			text = string(runes[:limit-1]) + "…"
		}
	}
	if strings.ContainsAny(text, "\n\r\t\f") {
		text = controlEscapes().Replace(text)
	}
	return text
}

var controlEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\f", `\f`)
})
