package connect

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Keys that the framework reads from every connector.
const (
	ClassKey           = "connector.class"
	NameKey            = "name"
	TasksKey           = "tasks.max"
	TransformsKey      = "transforms"
	PredicatesKey      = "predicates"
	TopicsKey          = "topics"
	TopicsRegexKey     = "topics.regex"
	KeyConverterKey    = "key.converter"
	ValueConverterKey  = "value.converter"
	HeaderConverterKey = "header.converter"
	ToleranceKey       = "errors.tolerance"
	DeadLetterKey      = "errors.deadletterqueue.topic.name"
)

// Dialect is the form in which a connector is written down.
type Dialect string

// The dialects that we read.
const (
	PropertiesFile Dialect = "properties"
	FlatJSON       Dialect = "flat JSON"
	Terraform      Dialect = "Terraform"
	// HostedTerraform is the resource of a service that brings its own worker.
	HostedTerraform Dialect = "hosted Terraform"
	RESTBody        Dialect = "REST body"
	Strimzi         Dialect = "Strimzi"
	// MirrorMaker is Strimzi's KafkaMirrorMaker2.
	MirrorMaker       Dialect = "MirrorMaker 2"
	ConfluentOperator Dialect = "Confluent for Kubernetes"
	AivenOperator     Dialect = "Aiven operator"
	// Nested is a map in the data of any other tool.
	Nested Dialect = "nested map"
)

// InKubernetes tells whether the settings pass through the Kubernetes API as fields of a resource.
func (d Dialect) InKubernetes() bool {
	return d == Strimzi || d == MirrorMaker || d == ConfluentOperator || d == AivenOperator
}

// Definition is a connector as a file has it.
type Definition struct {
	Dialect Dialect
	// Document is the parsed text that holds it, and Node is its own part of that.
	Document *document.Document
	Node     *document.Node
	// Config is what Connect receives, so it includes a name or a class that stands outside the map.
	Config *Config
	// Dropped are settings in the file that never reach Connect, because one outside the map
	// takes their place: a REST body's config.name, or a Strimzi spec.config's tasks.max.
	Dropped []*Setting
	// Expansions are the variables that a shell or Compose replaces in its settings.
	Expansions []Expansion
	// Managed tells that a hosted service runs it, with its own plugins and keys.
	Managed bool
	// Resource is nil unless it is a KafkaConnector.
	Resource *Resource
	Site
}

// Connector is a definition with its plugins resolved.
type Connector struct {
	Definition
	// Component is the connector's own plugin.
	Component        *Component
	Name             string
	Environment      Environment
	Direction        report.Direction
	DirectionGuessed bool
	// Framework reads the keys that belong to Connect itself, with Kafka's defaults and versions.
	Framework *Component
	// Transforms and Predicates are those listed, in list order. An alias that is empty or repeated is left out.
	Transforms, Predicates                        []*Component
	KeyConverter, ValueConverter, HeaderConverter *Component
}

// File returns the file that defines the connector.
func (c *Connector) File() *document.File { return c.Node.Span.File }

// Anchor returns the setting on which a finding about the whole connector sits: the class, else the first.
func (c *Connector) Anchor() *Setting {
	if class := c.Config.Setting(ClassKey); class != nil {
		return class
	}
	return c.Config.Settings[0]
}

// Converters returns the key, value and header converters.
func (c *Connector) Converters() []*Component {
	return []*Component{c.KeyConverter, c.ValueConverter, c.HeaderConverter}
}

// Components returns every plugin that the connector uses, its own first.
func (c *Connector) Components() []*Component {
	all := make([]*Component, 0, 4+len(c.Transforms)+len(c.Predicates))
	all = append(append(append(all, c.Component), c.Transforms...), c.Predicates...)
	return append(all, c.KeyConverter, c.ValueConverter, c.HeaderConverter)
}

// Resolve works out what a definition runs. pinned holds the versions that are known, by product.
func Resolve(definition Definition, pinned map[string]catalog.Version) *Connector {
	config, in := definition.Config, installed{definition.Site, pinned}
	c := &Connector{Definition: definition, Name: nameOf(definition), Direction: report.UnknownDirection}
	c.Environment = c.EnvironmentOf(c.File().Path)
	c.Component = &Component{Kind: catalog.Connector, Name: c.Name, Config: config, Class: config.Get(ClassKey)}
	if !c.Managed {
		c.Component.identify(in)
	}
	if plugin := c.Component.Plugin; plugin != nil {
		c.Direction = plugin.Direction
	} else if c.Component.Class.Filled() {
		c.Direction, c.DirectionGuessed = catalog.DirectionOf(c.Component.Class.Text)
	}
	c.Framework = &Component{Config: config, Plugin: catalog.Framework(c.Direction), Versions: in.versions("kafka", "")}
	c.Predicates = listed(config, PredicatesKey, catalog.Predicate, in)
	c.Transforms = listed(config, TransformsKey, catalog.Transform, in)
	c.attachGates()
	c.KeyConverter = converter(config, KeyConverterKey, in)
	c.ValueConverter = converter(config, ValueConverterKey, in)
	c.HeaderConverter = converter(config, HeaderConverterKey, in)
	return c
}

func nameOf(definition Definition) string {
	if name := definition.Config.Get(NameKey); name.Text != "" {
		return Shorten(Redact(name.Text), 250)
	}
	return Stem(definition.Node.Span.File.Path)
}

func listed(config *Config, listKey string, kind catalog.Kind, in installed) []*Component {
	var components []*Component
	list := config.Get(listKey)
	seen := map[string]bool{"": true}
	for _, alias := range list.Items() {
		if seen[alias] {
			continue
		}
		seen[alias] = true
		component := &Component{Kind: kind, Name: alias, Config: config, Prefix: listKey + "." + alias + "."}
		component.Class = config.Get(component.Prefix + "type")
		if list.Unknown && component.Class.Setting == nil {
			component.Class.Unknown = true
		}
		components = append(components, component.identify(in))
	}
	return components
}

func (c *Connector) attachGates() {
	byAlias := make(map[string]*Component, len(c.Predicates))
	for _, predicate := range c.Predicates {
		byAlias[predicate.Name] = predicate
	}
	for _, transform := range c.Transforms {
		alias := untrimmed(c.Config.Get(transform.Prefix + "predicate"))
		if alias.Setting != nil {
			transform.Gate = &Gate{Alias: alias, Predicate: byAlias[alias.Text], Negate: untrimmed(c.Config.Get(transform.Prefix + "negate"))}
		}
	}
}

func untrimmed(value Value) Value {
	if value.Setting != nil {
		value.Text = value.Setting.Value
	}
	return value
}

// unseenWorker stands for a worker whose config is not in the repository.
var unseenWorker = &Worker{Config: &Config{Partial: true}}

func converter(config *Config, key string, in installed) *Component {
	component := &Component{Kind: catalog.Converter, Name: key, Config: config, Prefix: key + ".", Class: config.Get(key)}
	if config.Lacks(key) {
		// Plugins.newConverter reads a converter's options only from the config that names its class.
		component = cmp.Or(in.Worker, unseenWorker).converter(key)
		component.Assumption = in.WorkerAssumption
	}
	return component.identify(in)
}
