package settings

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Environment is a deployment that a team has declared.
type Environment struct {
	Name string `yaml:"-"`
	// Paths select its files.
	Paths   Globs   `yaml:"paths"`
	Brokers Brokers `yaml:"brokers"`
	Worker  Worker  `yaml:"worker"`
	// Variables are the only placeholders that are ever filled in.
	Variables map[string]string `yaml:"variables"`
	// Versions win over those for all environments.
	Versions map[string]catalog.Version `yaml:"versions"`
	Topics   []*Topic                   `yaml:"topics"`
}

// Worker names a worker's config as FILE, or as FILE#NAME if the file holds several.
type Worker struct{ File, Name string }

// UnmarshalText refuses a file outside the repository.
func (w *Worker) UnmarshalText(text []byte) error {
	file, name, _ := strings.Cut(string(text), "#")
	cleaned, err := NewGlobs([]string{file})
	if err == nil {
		*w = Worker{cleaned[0], name}
	}
	return err
}

// EnvironmentOf returns the first environment whose paths hold a file, else the first whose worker it is, or nil.
func (s *Settings) EnvironmentOf(file string) *Environment {
	for _, environment := range s.Declared {
		if environment.Paths.Match(file) {
			return environment
		}
	}
	return s.EnvironmentOnWorker(file)
}

// EnvironmentOnWorker returns the first environment whose worker is in a file, or nil.
func (s *Settings) EnvironmentOnWorker(file string) *Environment {
	for _, environment := range s.Declared {
		if environment.Worker.File == file {
			return environment
		}
	}
	return nil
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
	environments := root.Get("environments")
	if environments == nil {
		return nil
	}
	for _, entry := range environments.Entries {
		environment := s.Environments[entry.Key]
		environment.Name = entry.Key
		s.Declared = append(s.Declared, &environment)
		if err := environment.validate(entry); err != nil {
			return err
		}
	}
	return nil
}

func (e *Environment) validate(entry document.Entry) error {
	switch {
	case e.Name == "":
		return invalid(entry.KeySpan, "this environment needs a name")
	case !e.Brokers.Valid():
		return invalid(entry.KeySpan, "each broker of %q must be HOST:PORT, such as localhost:9092", e.Name)
	case len(e.Paths) == 0 && (e.Worker.File != "" || len(e.Variables)+len(e.Versions)+len(e.Topics) > 0):
		return invalid(entry.KeySpan, "%q applies to no file; give it paths", e.Name)
	}
	return cmp.Or(validateVersions(entry.Value.Get("versions")), validateTopics(e.Topics, entry.Value.Get("topics")))
}
