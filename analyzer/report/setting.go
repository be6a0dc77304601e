package report

// Setting is one key of a connector's effective configuration. Its value is redacted.
type Setting struct {
	Key, Value string
	Origin     Origin
	// Location is empty for a default, and for what comes from an unseen worker.
	Location
	// Unknown tells that the value has a placeholder, or that the files do not show it.
	Unknown bool
	// Assumed tells that the value rests on a worker that is merely nearby, or on a plugin's newest version.
	Assumed bool
}

// Origin tells where a setting comes from.
type Origin string

// The origins of a setting.
const (
	FromConnector Origin = "connector"
	FromWorker    Origin = "worker"
	FromDefault   Origin = "default"
)
