package pull

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Security holds a Java client's properties. The environment gives those that it lacks.
// No error quotes a value, apart from a path.
type Security map[string]string

// LoadSecurity reads a client properties file. With no name there is only the environment.
func LoadSecurity(name string) (Security, error) {
	security := Security{}
	if name == "" {
		return security, nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("reading the client properties: %w", err)
	}
	doc, syntaxErr := document.Parse(document.NewFile(name, data).View(), document.Properties)
	if syntaxErr != nil {
		return nil, fmt.Errorf(`%s:%d: this is not a valid property; write \\ for a backslash`, name, syntaxErr.Span.Line())
	}
	for _, entry := range doc.Roots[0].Entries {
		security[entry.Key] = connect.Trim(entry.Value.Text)
	}
	return security, nil
}

func (s Security) get(key string) string { return cmp.Or(s[key], os.Getenv(variable(key))) }

func variable(key string) string {
	return "CONNECTLINT_KAFKA_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

func (s Security) options() ([]kgo.Opt, error) {
	var options []kgo.Opt
	protocol := s.protocol()
	switch protocol {
	case "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL":
	default:
		return nil, errors.New("security.protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL")
	}
	if s.usesSASL() {
		mechanism, err := s.mechanism()
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.SASL(mechanism))
	}
	if strings.HasSuffix(protocol, "SSL") {
		config, err := s.tlsConfig()
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	return options, nil
}

// protocol never lets a password travel in the clear unless the user says so.
func (s Security) protocol() string {
	user, password := s.login()
	switch chosen := s.get("security.protocol"); {
	case chosen != "":
		return strings.ToUpper(chosen)
	case user != "" || password != "":
		return "SASL_SSL"
	case s.get("ssl.truststore.location") != "" || s.get("ssl.truststore.certificates") != "":
		return "SSL"
	}
	return "PLAINTEXT"
}

func (s Security) usesSASL() bool { return strings.HasPrefix(s.protocol(), "SASL") }

func (s Security) login() (user, password string) {
	jaas := map[string]string{}
	option := regexp.MustCompile(`(\w+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))`)
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`)
	for _, match := range option.FindAllStringSubmatch(s.get("sasl.jaas.config"), -1) {
		jaas[match[1]] = unescape.Replace(match[2] + match[3] + match[4])
	}
	return cmp.Or(s["sasl.username"], jaas["username"], s.get("sasl.username")), cmp.Or(s["sasl.password"], jaas["password"], s.get("sasl.password"))
}

func (s Security) mechanism() (sasl.Mechanism, error) {
	var mechanism sasl.Mechanism
	user, password := s.login()
	switch strings.ToUpper(s.get("sasl.mechanism")) {
	case "", "PLAIN":
		mechanism = plain.Auth{User: user, Pass: password}.AsMechanism()
	case "SCRAM-SHA-256":
		mechanism = scram.Auth{User: user, Pass: password}.AsSha256Mechanism()
	case "SCRAM-SHA-512":
		mechanism = scram.Auth{User: user, Pass: password}.AsSha512Mechanism()
	default:
		return nil, errors.New("sasl.mechanism must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
	}
	if user == "" || password == "" {
		return nil, fmt.Errorf("SASL needs a username and a password; set %s and %s, or sasl.jaas.config in the client properties",
			variable("sasl.username"), variable("sasl.password"))
	}
	return mechanism, nil
}

func (s Security) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{}
	authorities, err := s.pem("ssl.truststore.location", "ssl.truststore.certificates")
	if err != nil {
		return nil, err
	}
	if len(authorities) > 0 {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, errors.New("the trust store holds no PEM certificate; convert a JKS or PKCS12 one with: keytool -list -rfc -keystore FILE >ca.pem")
		}
	}
	identity, err := s.pem("ssl.keystore.location", "ssl.keystore.certificate.chain", "ssl.keystore.key")
	if err != nil || len(identity) == 0 {
		return config, err
	}
	certificate, err := tls.X509KeyPair(identity, identity)
	if err != nil {
		return nil, errors.New("the key store must hold a certificate and its unencrypted key as PEM; see docs/pull.md to convert it")
	}
	config.Certificates = []tls.Certificate{certificate}
	return config, nil
}

// pem reads a store from its file, or else from the properties that hold it inline.
func (s Security) pem(locationKey string, inlineKeys ...string) ([]byte, error) {
	if location := s.get(locationKey); location != "" {
		data, err := os.ReadFile(location)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", locationKey, err)
		}
		return data, nil
	}
	var inline string
	for _, key := range inlineKeys {
		inline += s.get(key)
	}
	// Continued lines lose their line breaks, which Java does without and Go needs.
	return regexp.MustCompile(`\s*(-----(?:BEGIN|END) [A-Z0-9 ]+-----)`).ReplaceAll([]byte(inline), []byte("\n$1\n")), nil
}
