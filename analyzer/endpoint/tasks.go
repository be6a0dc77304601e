package endpoint

import "github.com/connectlint/connectlint/analyzer/connect"

// Ceiling is how many tasks a connector can use. The zero value means that the files do not tell.
type Ceiling struct {
	Tasks int
	// Why reads well after "runs", as in "only one task".
	Why string
	// Throws tells that taskConfigs refuses a higher number.
	Throws bool
}

func oneTask(*connect.Connector) Ceiling { return Ceiling{Tasks: 1, Why: "only one task"} }

func oneTaskOrNone(*connect.Connector) Ceiling { return Ceiling{Tasks: 1, Throws: true} }

func onePerItem(c *connect.Connector, key string) Ceiling {
	if list := c.Config.Get(key); list.Filled() {
		return Ceiling{Tasks: len(list.Items()), Why: "one task for each item of " + key}
	}
	return Ceiling{}
}
