package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/connectlint/connectlint/analyzer/convert"
)

type registryReplies = map[string]any

func registryReply(id int, kind, schema string, references ...string) registryReplies {
	var list []any
	for _, name := range references {
		list = append(list, registryReplies{"name": name, "subject": name, "version": 1})
	}
	return registryReplies{"id": id, "schemaType": kind, "schema": schema, "references": list}
}

// standInRegistry takes the login reader:hunter2, or the token hunter2.
func standInRegistry(w http.ResponseWriter, r *http.Request) {
	if user, password, _ := r.BasicAuth(); user+":"+password != "reader:hunter2" && r.Header.Get("Authorization") != "Bearer hunter2" {
		http.Error(w, "refused "+password, http.StatusUnauthorized)
		return
	}
	reply, found := registryReplies{
		"/schemas/ids/1":                        registryReply(1, "", `{"type":"record","name":"Order","namespace":"shop","fields":[{"name":"to","type":"Address"}]}`, "shop.Address"),
		"/subjects/shop.Address/versions/1":     registryReply(8, "", `{"type":"record","name":"shop.Address","fields":[{"name":"kind","type":"Kind"}]}`, "shop.Kind"),
		"/subjects/shop.Kind/versions/1":        registryReply(9, "", `{"type":"enum","name":"shop.Kind","symbols":["HOME"]}`),
		"/schemas/ids/2":                        registryReply(2, "JSON", `{"type":"object","properties":{"to":{"$ref":"address.json"}}}`, "address.json"),
		"/subjects/address.json/versions/1":     registryReply(7, "JSON", `{"type":"object","properties":{"kind":{"$ref":"#/$defs/k"}},"$defs":{"k":{"type":"string"}}}`),
		"/schemas/ids/1/subjects":               []string{"a/b-value"},
		"/subjects/a%2Fb-value/versions/latest": registryReply(5, "", `"string"`),
	}[r.URL.EscapedPath()]
	if !found {
		w.WriteHeader(http.StatusNotFound)
		reply = registryReplies{"error_code": 40403}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func registryAt(t *testing.T, login string, handler http.HandlerFunc) *registry {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	r, err := newRegistry(strings.Replace(server.URL, "//", "//"+login, 1) + "/")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRegistrySchemasStandAlone(t *testing.T) {
	r := registryAt(t, "reader:hunter2@", standInRegistry)
	for _, id := range []int{1, 2} {
		file, err := r.Schema(id)
		if err != nil {
			t.Fatal(err)
		}
		schema, err := convert.SchemaOf(file.Format, file.Text)
		if err != nil || schema.Fields[0].Schema.Fields[0].Schema.Type.String() != "string" {
			t.Errorf("%s lacks its references: %v\n%s", file.Name(), err, file.Text)
		}
	}
	if _, err := r.Schema(3); err == nil || r.err != nil {
		t.Errorf("a missing schema gave %v, and ended the run with %v", err, r.err)
	}
	if ids, err := r.Relatives(1); !slices.Equal(ids, []int{5}) {
		t.Errorf("relatives are %v, %v", ids, err)
	}
}

func TestRegistryLoginFromEnvironment(t *testing.T) {
	for _, variables := range []map[string]string{
		{registryUserVariable: "reader", registryPasswordVariable: "hunter2"},
		{registryUserVariable: "", registryTokenVariable: "hunter2"},
	} {
		for name, value := range variables {
			t.Setenv(name, value)
		}
		if _, err := registryAt(t, "", standInRegistry).Schema(1); err != nil {
			t.Error(err)
		}
	}
}

func TestRegistryFailuresSayWhy(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("followed a redirect") }))
	defer elsewhere.Close()
	for _, test := range []struct {
		want, login string
		handler     http.HandlerFunc
	}{
		{"needs a login", "", standInRegistry},
		{"refused the login", "reader:hunter3@", standInRegistry},
		{"another address", "reader:hunter2@", http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP},
		{"redirects too often", "reader:hunter2@", http.RedirectHandler("/", http.StatusFound).ServeHTTP},
		{"not a schema registry", "reader:hunter2@", http.NotFound},
		{"no reply", "reader:hunter2@", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
	} {
		r := registryAt(t, test.login, test.handler)
		if test.want == "no reply" {
			r.client.Timeout = time.Millisecond
		}
		if _, err := r.Schema(1); r.err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("got %v, want %q and no password", err, test.want)
		}
	}
}

func TestRegistryURLIsNeverQuoted(t *testing.T) {
	for _, address := range []string{"reader:hunter2@127.0.0.1", "http://reader:12/hunter2@127.0.0.1", "http://reader:1#hunter2@127.0.0.1", "http://reader:hunter%@127.0.0.1"} {
		if _, err := newRegistry(address); err == nil || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
