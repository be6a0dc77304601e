//go:build jvm

package cluster

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"testing"
)

// The connectors in testdata/jvm. ScriptedSource emits the JSON list in its key "records".
// RecordingSink appends what it receives to the file that its key "file" names.
const (
	ScriptedSource = "connectlint.cluster.ScriptedSource"
	RecordingSink  = "connectlint.cluster.RecordingSink"
)

// State is that of a connector or a task, such as RUNNING. Trace says why it is FAILED.
type State struct{ State, Trace string }

// Status is the worker's view of a connector.
type Status struct {
	Connector State
	Tasks     []State
}

// Failure returns the stack trace of the connector or its first failed task. It is empty if none has failed.
func (s Status) Failure() string {
	for _, state := range append([]State{s.Connector}, s.Tasks...) {
		if state.State == "FAILED" {
			return state.Trace
		}
	}
	return ""
}

// Create starts a connector, and deletes it when the test ends.
func (c *Cluster) Create(t testing.TB, name string, config any) {
	t.Helper()
	c.expect(t, http.MethodPost, "/connectors", map[string]any{"name": name, "config": config}, nil)
	t.Cleanup(func() { c.Delete(t, name) })
}

// Refuses tells whether the worker turns down a request to create a connector. It leaves none behind.
func (c *Cluster) Refuses(t testing.TB, name string, config any) bool {
	t.Helper()
	defer c.Delete(t, name)
	status, _, err := c.call(http.MethodPost, "/connectors", map[string]any{"name": name, "config": config})
	must(t, err)
	return status >= http.StatusBadRequest
}

// Delete stops a connector, if it exists.
func (c *Cluster) Delete(t testing.TB, name string) {
	t.Helper()
	status, body, err := c.call(http.MethodDelete, "/connectors/"+url.PathEscape(name), nil)
	must(t, err)
	if status != http.StatusNoContent && status != http.StatusNotFound {
		t.Fatalf("deleting %s: %d %s", name, status, body)
	}
}

// Status asks how a connector is. Poll it with Await.
func (c *Cluster) Status(t testing.TB, name string) (status Status) {
	t.Helper()
	c.expect(t, http.MethodGet, "/connectors/"+url.PathEscape(name)+"/status", nil, &status)
	return status
}

// Validate returns the worker's objections to a config, by key. A refusal of the whole request is under "".
func (c *Cluster) Validate(t testing.TB, class string, config any) map[string][]string {
	t.Helper()
	status, body, err := c.call(http.MethodPut, "/connector-plugins/"+url.PathEscape(class)+"/config/validate", config)
	must(t, err)
	var answer struct {
		Message string
		Configs []struct {
			Value struct {
				Name   string
				Errors []string
			}
		}
	}
	must(t, json.Unmarshal(body, &answer))
	if status != http.StatusOK {
		return map[string][]string{"": {answer.Message}}
	}
	objections := map[string][]string{}
	for _, key := range answer.Configs {
		if len(key.Value.Errors) > 0 {
			objections[key.Value.Name] = key.Value.Errors
		}
	}
	return objections
}

func (c *Cluster) expect(t testing.TB, method, path string, request, answer any) {
	t.Helper()
	status, body, err := c.call(method, path, request)
	must(t, err)
	if status >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %d %s", method, path, status, body)
	}
	if answer != nil {
		must(t, json.Unmarshal(body, answer))
	}
}

func (c *Cluster) call(method, path string, payload any) (status int, body []byte, err error) {
	if payload != nil {
		if body, err = json.Marshal(payload); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequest(method, "http://"+c.rest+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return response.StatusCode, body, err
}
