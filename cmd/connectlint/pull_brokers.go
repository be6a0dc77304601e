package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// brokers never come from a connector's config: whoever edits that could then collect the user's login.
func (c *pullCommand) brokers(team *settings.Settings, connectorFile string) (settings.Brokers, error) {
	if c.Brokers != "" {
		brokers := settings.SplitBrokers(c.Brokers)
		if len(brokers) == 0 || !brokers.Valid() {
			return nil, errors.New("--brokers must be HOST:PORT, such as localhost:9092, with commas between several")
		}
		return brokers, nil
	}
	name, declared := c.Env, slices.Sorted(maps.Keys(team.Environments))
	if name == "" {
		switch candidates := developmentEnvironments(team, declared, connectorFile); len(candidates) {
		case 0:
			return nil, fmt.Errorf("no brokers to pull from, because %s has no development environment; pass --brokers HOST:PORT, or --env NAME%s", team.File, choices(declared))
		case 1:
			name = candidates[0]
		default:
			return nil, fmt.Errorf("%s has several development environments; pass --env NAME%s", team.File, choices(candidates))
		}
	}
	environment, found := team.Environments[name]
	if !found {
		return nil, fmt.Errorf("%s has no environment %q%s", team.File, name, choices(declared))
	}
	if len(environment.Brokers) == 0 {
		return nil, fmt.Errorf("environment %q names no brokers in %s; add them, or pass --brokers HOST:PORT", name, team.File)
	}
	return environment.Brokers, nil
}

// developmentEnvironments prefers those that hold the file. A name such as dev-copy-of-prod does not count.
func developmentEnvironments(team *settings.Settings, names []string, file string) []string {
	var all, holding []string
	for _, name := range names {
		if name != "local" && connect.EnvironmentOf(name).Words != "dev" {
			continue
		}
		if all = append(all, name); team.Environments[name].Paths.Match(file) {
			holding = append(holding, name)
		}
	}
	if len(holding) > 0 {
		return holding
	}
	return all
}

func choices(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " (declared: " + strings.Join(names, ", ") + ")"
}
