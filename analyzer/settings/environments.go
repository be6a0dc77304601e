package settings

import (
	"net/netip"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Environment is a deployment that a team has declared.
type Environment struct {
	// Paths select its files.
	Paths   Globs   `yaml:"paths"`
	Brokers Brokers `yaml:"brokers"`
}

// Brokers are the HOST:PORT addresses at which a Kafka cluster is first contacted.
type Brokers []string

// UnmarshalYAML accepts a list, or the commas of bootstrap.servers.
func (b *Brokers) UnmarshalYAML(node *yaml.Node) error {
	items := []string{node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&items); err != nil {
			return err
		}
	}
	*b = SplitBrokers(strings.Join(items, ","))
	return nil
}

// SplitBrokers reads addresses that commas separate.
func SplitBrokers(list string) Brokers {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
}

// Valid tells whether each is a host and a port, and nothing more.
func (b Brokers) Valid() bool {
	for _, address := range b {
		if _, err := netip.ParseAddrPort(address); err == nil {
			continue
		}
		host, port, _ := strings.Cut(address, ":")
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" || strings.ContainsAny(host, "/@") {
			return false
		}
	}
	return true
}

func (s *Settings) validateEnvironments(root *document.Node) error {
	if environments := root.Get("environments"); environments != nil {
		for _, entry := range environments.Entries {
			if !s.Environments[entry.Key].Brokers.Valid() {
				return invalid(entry.KeySpan, "each broker of %q must be HOST:PORT, such as localhost:9092", entry.Key)
			}
		}
	}
	return nil
}
