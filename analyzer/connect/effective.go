package connect

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Inheritance is a worker's setting that takes effect on a connector.
type Inheritance struct {
	*Setting
	// Described tells that the catalog knows the key, and so whether it is a secret.
	Described bool
}

// Inheritances returns those of the worker's settings that decide how this connector runs, in file order.
func (c *Connector) Inheritances() (all []Inheritance) {
	if c.Worker == nil {
		return nil
	}
	for _, setting := range c.Worker.Config.Settings {
		if applies, key := c.inherits(setting.Key); applies {
			all = append(all, Inheritance{setting, key != nil && !key.Secret})
		}
	}
	return all
}

func (c *Connector) inherits(key string) (bool, *catalog.Key) {
	for _, converter := range c.Converters() {
		if option, own := strings.CutPrefix(key, converter.Prefix); own {
			return converter.Inherited, converter.Plugin.Key(option)
		} else if key == converter.Name {
			return converter.Inherited, catalog.Worker().Key(key)
		}
	}
	applies := false
	switch client, option, _ := strings.Cut(key, "."); {
	case client == "producer" && c.Direction == report.Source, client == "consumer" && c.Direction == report.Sink:
		return c.Config.Setting(client+".override."+option) == nil, catalog.Client(client).Key(option)
	case strings.HasPrefix(key, ProvidersKey):
		applies = c.usesProvider(strings.TrimPrefix(key, ProvidersKey))
	case key == PolicyKey, key == PolicyAllowlistKey:
		applies = len(c.Overrides()) > 0
	case key == TopicCreationKey:
		applies = len(c.Config.WithPrefix("topic.creation.")) > 0
	case key == ExactlyOnceKey:
		applies = c.Direction == report.Source
	}
	return applies, catalog.Worker().Key(key)
}

// usesProvider takes what follows config.providers in a key: nothing, or a dot, a name and more.
func (c *Connector) usesProvider(rest string) bool {
	return slices.ContainsFunc(c.Config.Settings, func(setting *Setting) bool {
		return slices.ContainsFunc(setting.Providers(), func(name string) bool { return rest == "" || strings.HasPrefix(rest, "."+name+".") })
	})
}

// Overrides returns the settings that replace those of the worker's Kafka clients.
func (c *Connector) Overrides() (overrides []*Setting) {
	for _, setting := range c.Config.Settings {
		client, _, found := strings.Cut(setting.Key, ".override.")
		if found && (client == "producer" || client == "consumer" || client == "admin") {
			overrides = append(overrides, setting)
		}
	}
	return overrides
}

// providerReference is ConfigTransformer's pattern, less what a shell takes first, such as ${VAR:-x}.
var providerReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([\w.-]+):[^-=?+}][^}]*\}`) })

// Providers returns the names of the config providers that the value refers to.
func (s *Setting) Providers() (names []string) {
	if !strings.Contains(s.Value, "${") {
		return nil
	}
	for _, match := range providerReference().FindAllStringSubmatch(s.Value, -1) {
		names = append(names, match[1])
	}
	return names
}
