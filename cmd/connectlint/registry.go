package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	registryUserVariable     = "CONNECTLINT_REGISTRY_USERNAME"
	registryPasswordVariable = "CONNECTLINT_REGISTRY_PASSWORD"
	registryTokenVariable    = "CONNECTLINT_REGISTRY_TOKEN"

	registryTimeout  = 5 * time.Second
	maxRegistryReply = 16 << 20
	maxReferences    = 200
	maxRedirects     = 5
)

var errNotRegistered = errors.New("the registry does not have it")

// registry reads a schema registry's REST API, for --registry only. It is a convert.SchemaSource.
type registry struct {
	// base holds no credentials, so messages may show it.
	base          string
	authorization string
	client        *http.Client
	// err is the first failure to talk to the registry. Nothing is asked after it, and the command
	// should end with it.
	err error
}

func newRegistry(address string) (*registry, error) {
	parsed, err := url.Parse(address)
	// An unescaped character in a password moves the rest of it out of the user's part.
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.Contains(parsed.Path, "@") || strings.ContainsAny(address, "?#") {
		return nil, errors.New("--registry needs a URL such as https://host:8081, with any special character of a password percent-encoded")
	}
	r := &registry{authorization: registryAuthorization(parsed.User), client: &http.Client{Timeout: registryTimeout, CheckRedirect: stayOnHost}}
	parsed.User = nil
	r.base = strings.TrimRight(parsed.String(), "/")
	return r, nil
}

func registryAuthorization(user *url.Userinfo) string {
	request := http.Request{Header: http.Header{}}
	switch password, _ := user.Password(); {
	case user != nil:
		request.SetBasicAuth(user.Username(), password)
	case os.Getenv(registryTokenVariable) != "":
		return "Bearer " + strings.TrimSpace(os.Getenv(registryTokenVariable))
	case os.Getenv(registryUserVariable) != "":
		request.SetBasicAuth(os.Getenv(registryUserVariable), os.Getenv(registryPasswordVariable))
	}
	return request.Header.Get("Authorization")
}

func stayOnHost(request *http.Request, earlier []*http.Request) error {
	if first := earlier[0].URL; request.URL.Host != first.Host || request.URL.Scheme != first.Scheme {
		return errors.New("it redirects to another address, which is not followed; pass that one to --registry")
	}
	if len(earlier) > maxRedirects {
		return errors.New("it redirects too often")
	}
	return nil
}

// registeredSchema is the registry's reply about a schema.
type registeredSchema struct {
	ID         int
	Schema     string
	SchemaType string
	References []struct {
		Name, Subject string
		Version       int
	}
}

// Schema returns a schema by id, with those that it refers to written into it.
func (r *registry) Schema(id int) (convert.SchemaFile, error) {
	var reply registeredSchema
	if err := r.get("/schemas/ids/"+strconv.Itoa(id), &reply); err != nil {
		return convert.SchemaFile{}, err
	}
	file := convert.SchemaFile{ID: id, Format: registryFormats[reply.SchemaType], Text: reply.Schema}
	if file.Format == "" || file.Text == "" {
		return convert.SchemaFile{}, errors.New("the registry's reply holds no Avro, JSON or Protobuf schema")
	}
	var references []convert.SchemaReference
	if err := r.collectReferences(&reply, &references, map[string]bool{}); err != nil {
		return convert.SchemaFile{}, err
	}
	return file.With(references)
}

var registryFormats = map[string]record.Format{"": record.Avro, "AVRO": record.Avro, "JSON": record.JSONSchema, "PROTOBUF": record.Protobuf}

// collectReferences lists each schema after those that it refers to.
func (r *registry) collectReferences(schema *registeredSchema, list *[]convert.SchemaReference, seen map[string]bool) error {
	for _, reference := range schema.References {
		if seen[reference.Name] {
			continue
		}
		if seen[reference.Name] = true; len(seen) > maxReferences {
			return fmt.Errorf("it refers to more than %d schemas", maxReferences)
		}
		var reply registeredSchema
		if err := r.get(versionPath(reference.Subject, strconv.Itoa(reference.Version)), &reply); err != nil {
			return fmt.Errorf("reading its reference %q: %w", reference.Name, err)
		}
		if err := r.collectReferences(&reply, list, seen); err != nil {
			return err
		}
		*list = append(*list, convert.SchemaReference{Name: reference.Name, Text: reply.Schema})
	}
	return nil
}

func versionPath(subject, version string) string {
	return "/subjects/" + url.PathEscape(subject) + "/versions/" + version
}

// latest returns the id of a subject's latest schema.
func (r *registry) latest(subject string) (int, error) {
	var reply registeredSchema
	err := r.get(versionPath(subject, "latest"), &reply)
	return reply.ID, err
}

// Relatives returns the latest id of each subject that has this schema.
func (r *registry) Relatives(id int) (ids []int, err error) {
	var subjects []string
	if err := r.get("/schemas/ids/"+strconv.Itoa(id)+"/subjects", &subjects); err != nil && !errors.Is(err, errNotRegistered) {
		return nil, err
	}
	for _, subject := range subjects {
		latest, err := r.latest(subject)
		if err != nil {
			return nil, err
		}
		ids = append(ids, latest)
	}
	return ids, nil
}

func (r *registry) get(path string, reply any) error {
	if r.err != nil {
		return r.err
	}
	err := r.request(path, reply)
	if err != nil && !errors.Is(err, errNotRegistered) {
		r.err = fmt.Errorf("reading the schema registry at %s: %w", r.base, err)
		return r.err
	}
	return err
}

func (r *registry) request(path string, reply any) error {
	request, err := http.NewRequest(http.MethodGet, r.base+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/vnd.schemaregistry.v1+json, application/json")
	if r.authorization != "" {
		request.Header.Set("Authorization", r.authorization)
	}
	response, err := r.client.Do(request)
	if err != nil {
		return explainTransport(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxRegistryReply))
	if err != nil {
		return explainTransport(err)
	}
	return r.decode(response.StatusCode, body, reply)
}

// decode never quotes the body, which a proxy may fill with the request's credentials.
func (r *registry) decode(status int, body []byte, reply any) error {
	var problem struct {
		Code int `json:"error_code"`
	}
	missingSubjectVersionOrSchema := []int{40401, 40402, 40403}
	switch {
	case status == http.StatusOK && json.Unmarshal(body, reply) == nil:
		return nil
	case status == http.StatusUnauthorized && r.authorization == "":
		return fmt.Errorf("it needs a login; set %s and %s, or %s", registryUserVariable, registryPasswordVariable, registryTokenVariable)
	case status == http.StatusUnauthorized:
		return errors.New("it refused the login")
	case status == http.StatusForbidden:
		return errors.New("this login may not read its schemas")
	case json.Unmarshal(body, &problem) == nil && slices.Contains(missingSubjectVersionOrSchema, problem.Code):
		return errNotRegistered
	case status == http.StatusOK, status == http.StatusNotFound:
		return errors.New("its reply is not a schema registry's; check the URL")
	}
	return fmt.Errorf("it replied %d %s", status, http.StatusText(status))
}

func explainTransport(err error) error {
	if network, is := errors.AsType[net.Error](err); is && network.Timeout() {
		return fmt.Errorf("no reply within %s", registryTimeout)
	}
	if failed, is := errors.AsType[*url.Error](err); is {
		return failed.Err
	}
	return err
}
