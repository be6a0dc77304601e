package report

// Connector is one connector and the pipeline that it runs.
type Connector struct {
	Name string
	// Location is where its definition starts.
	Location
	// EndLine is the last line of its definition.
	EndLine int
	// Overlay is the folder of the Kustomize overlay that deploys it, or empty.
	Overlay string
	// Layers are the Kustomize patches, and then the kustomizations, that shape it.
	Layers []Extent
	// Class is as written in the file.
	Class     string
	Direction Direction
	// DirectionGuessed tells that the class is not in the catalog and only its name gave the direction.
	DirectionGuessed bool
	// Stages are in run order. With an unknown direction they stand in a source's order.
	Stages  []Stage
	Failure FailurePath
	// Environment names the connectors that it shares topics with, such as "deploy/cdc (prod)".
	Environment string
	// Settings are the effective ones, by key. They are nil unless they were asked for.
	Settings []Setting
	// Neighbours are the writers of a sink's topics, or the readers of a source's.
	Neighbours []Neighbour
	// Untraced says what kept the probes from the end of the pipeline, such as "the unknown transform Tokenize".
	Untraced string
	// Declarable tells that declaring a plugin in the settings would take the probes further.
	Declarable bool
	// ID is a hexadecimal hash that is unique in a report and survives edits to the connector.
	ID     string
	Change Change
	// Review is set for a connector that was changed, added or removed, if the base could be read.
	Review *Review
}

// Extent is a range of lines.
type Extent struct {
	Location
	EndLine int
}

// Neighbour is the connector at the other end of a topic. One that shares several topics is listed for each.
type Neighbour struct {
	Name, Plugin, Topic string
	Overlay             string
	// Location is its class.
	Location Location
}

// Direction tells which way a connector moves records.
type Direction string

// The directions of a connector.
const (
	Source           Direction = "source"
	Sink             Direction = "sink"
	UnknownDirection Direction = "unknown"
)

// Change tells how a connector differs from the base.
type Change int

const (
	// Unchanged is also the value when there is no base.
	Unchanged Change = iota
	// Reformatted means that only the text or the file's name differs.
	Reformatted
	// Modified means that it runs differently.
	Modified
	// Added means that the base does not have it.
	Added
)

// Edit tells how a stage differs from the base.
type Edit string

// The edits to a stage. The zero value means none.
const (
	StageAdded   Edit = "added"
	StageRemoved Edit = "removed"
	StageMoved   Edit = "moved"
	StageAltered Edit = "altered"
)

// StageKind tells what a stage is.
type StageKind string

// The kinds of stage.
const (
	ConnectorStage StageKind = "connector"
	TransformStage StageKind = "transform"
	ConverterStage StageKind = "converter"
	TopicStage     StageKind = "topic"
)

// Stage is one step of a pipeline. Neighbouring topic stages are alternatives, and neighbouring
// converter stages each handle one part of the same record.
type Stage struct {
	Kind StageKind
	// Name is the connector's name, a transform's alias, a converter's key such as
	// "value.converter", or a topic's name or pattern.
	Name string
	// Plugin is the class without its package, such as "MaskField$Value". It is empty for a topic,
	// and for a converter inherited from a worker that is not in the repository.
	Plugin string
	// Details are the few settings that say what the stage does, as "key: value".
	Details []string
	// Location is the stage's main setting, else the connector's class.
	Location Location
	// Edit tells how the stage differs from the base. A removed stage is marked in Review.Former.
	Edit Edit
	// Carries says what leaves the stage: a shape such as "envelope", or a format on the wire. Of the
	// converters, only the value's has it. It is empty when no record gets that far.
	Carries string
	// RoutedTo holds the names that a transform gives to topics, with * for a part that varies.
	RoutedTo []string
	// Fails says which records the stage throws on, as in "fails on a tombstone".
	Fails string
	// Gate is the predicate that decides whether a transform runs.
	Gate *Gate
	// Drops marks a transform that drops every record that reaches it, as Kafka's Filter does.
	Drops bool
	// Inherited marks a converter that comes from the worker.
	Inherited bool
	// Pattern marks a topic whose name is a pattern: a sink's topics.regex, or a source's name with *
	// for a part that varies.
	Pattern bool
	// Unknown marks a stage that the files do not show, such as a placeholder's.
	Unknown bool
}

// Gate is a predicate in front of a transform. The transform runs when the predicate is true, or,
// with Negate, when it is false. Other records bypass it.
type Gate struct {
	// Name is the predicate's alias.
	Name string
	// Plugin is its class without the package, or empty when it is not defined.
	Plugin   string
	Details  []string
	Negate   bool
	Location Location
}

// FailurePath tells where a record goes when a converter or a transform throws.
type FailurePath struct {
	Tolerance Tolerance
	Logged    bool
	// DeadLetterTopic receives the record whatever the tolerance. It is empty on a source.
	DeadLetterTopic string
}

// Tolerance is the effect of errors.tolerance.
type Tolerance int

// What happens to the task after a failed record.
const (
	TaskStops Tolerance = iota
	RecordSkipped
	UnknownTolerance
)
