package pull

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

func load(t *testing.T, properties string) Security {
	t.Helper()
	name := filepath.Join(t.TempDir(), "client.properties")
	if err := os.WriteFile(name, []byte(properties), 0o600); err != nil {
		t.Fatal(err)
	}
	security, err := LoadSecurity(name)
	if err != nil {
		t.Fatal(err)
	}
	return security
}

func TestLoginFromJAAS(t *testing.T) {
	t.Setenv("CONNECTLINT_KAFKA_SASL_USERNAME", "overridden")
	for written, want := range map[string]string{
		`"a b;c"`: "a b;c", `'it"s'`: `it"s`, `bare`: "bare", `"q\\"b\\\\"`: `q"b\`,
		`"username=x"`: "username=x", `"${HOME}{{ x }}#{%"`: "${HOME}{{ x }}#{%",
	} {
		user, password := load(t, "\ufeffsasl.jaas.config=Module required \\\r\n username = \"$ConnectionString\" password="+written+";\r\n").login()
		if user != "$ConnectionString" || password != want {
			t.Errorf("%s: got %q and %q", written, user, password)
		}
	}
}

func TestInlinePEM(t *testing.T) {
	data, err := os.ReadFile(cluster.NewCertificate(t).KeyStore)
	if err != nil {
		t.Fatal(err)
	}
	for _, lineBreak := range []string{"\\\n  ", " \\\n", `\n`} {
		text := strings.ReplaceAll(strings.TrimSpace(string(data)), "\n", lineBreak)
		key, certificate, _ := strings.Cut(text, "-----END PRIVATE KEY-----")
		config, err := load(t, "ssl.keystore.key="+key+"-----END PRIVATE KEY-----\nssl.keystore.certificate.chain="+certificate+
			"\nssl.truststore.certificates="+certificate).tlsConfig()
		if err != nil || config.RootCAs == nil || len(config.Certificates) != 1 {
			t.Errorf("%q: got %v", lineBreak, err)
		}
	}
}
