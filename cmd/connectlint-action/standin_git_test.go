package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
)

func (s *standIn) head() string { return s.git("rev-parse", "feature") }

func (s *standIn) pullFiles() []diffEntry {
	entries := s.diff("main", "feature")
	for i := range entries {
		if entries[i].Filename == s.noPatch {
			entries[i].Patch = ""
		}
	}
	return entries[:min(len(entries), s.maxFiles)]
}

func (s *standIn) getPull(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, object{
		"number": 7, "labels": s.labels, "changed_files": len(s.diff("main", "feature")),
		"head": object{"sha": s.head()}, "base": object{"sha": s.git("rev-parse", "main")},
	})
}

func (s *standIn) listFiles(w http.ResponseWriter, r *http.Request) { replyPage(w, r, s.pullFiles()) }

func (s *standIn) getCommit(w http.ResponseWriter, r *http.Request) {
	ids, err := s.try("show", "--no-patch", "--format=%P", r.PathValue("commit_sha"))
	if err != nil {
		notFound(w, nil)
		return
	}
	parents := []object{}
	for id := range strings.FieldsSeq(ids) {
		parents = append(parents, object{"sha": id})
	}
	reply(w, http.StatusOK, object{"sha": r.PathValue("commit_sha"), "parents": parents})
}

func (s *standIn) getTree(w http.ResponseWriter, r *http.Request) {
	args := []string{"ls-tree", "-z", "--long"}
	recursive := r.URL.Query().Has("recursive")
	if recursive {
		args = append(args, "-r", "-t")
	}
	entries := []object{}
	for line := range strings.SplitSeq(s.git(append(args, r.PathValue("tree_sha"))...), "\x00") {
		if header, path, ok := strings.Cut(line, "\t"); ok {
			fields := strings.Fields(header)
			size, _ := strconv.Atoi(fields[3])
			entries = append(entries, object{"path": path, "mode": fields[0], "type": fields[1], "sha": fields[2], "size": size})
		}
	}
	truncated := recursive && len(entries) > s.maxTreeEntries
	if truncated {
		entries = entries[:s.maxTreeEntries]
	}
	reply(w, http.StatusOK, object{"tree": entries, "truncated": truncated})
}

func (s *standIn) getBlob(w http.ResponseWriter, r *http.Request) {
	content, err := s.try("cat-file", "blob", r.PathValue("file_sha"))
	switch {
	case err != nil:
		s.refuse(w, r, "no such blob")
	case strings.Contains(r.Header.Get("Accept"), ".raw"):
		_, _ = w.Write([]byte(content))
	default:
		reply(w, http.StatusOK, object{"content": []byte(content), "encoding": "base64"})
	}
}

func (s *standIn) compare(w http.ResponseWriter, r *http.Request) {
	base, head, _ := strings.Cut(r.PathValue("basehead"), "...")
	entries := s.diff(base, head)
	reply(w, http.StatusOK, object{
		"merge_base_commit": object{"sha": s.git("merge-base", base, head)},
		"behind_by":         json.Number(s.git("rev-list", "--count", head+".."+base)),
		"files":             entries[:min(len(entries), 300)],
	})
}

// upload is what a test needs of a SARIF upload.
type upload struct {
	ref, commit, category string
	// lines holds each result as "path:line".
	lines []string
}

func (s *standIn) uploadSARIF(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Commit string `json:"commit_sha"`
		Ref    string
		SARIF  []byte
	}
	if !s.decode(w, r, &request) {
		return
	}
	ref := strings.Replace(request.Ref, "refs/pull/7/head", "feature", 1)
	if id, _ := s.try("rev-parse", ref); strings.TrimSpace(id) != request.Commit {
		s.refuse(w, r, request.Ref+" is not at "+request.Commit)
		return
	}
	var log struct {
		Runs []struct {
			AutomationDetails struct{ ID string }
			Results           []struct {
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(request.SARIF))
	if err != nil || json.NewDecoder(unzipped).Decode(&log) != nil || len(log.Runs) != 1 {
		s.refuse(w, r, "not one run of gzipped SARIF")
		return
	}
	received := upload{ref: request.Ref, commit: request.Commit, category: log.Runs[0].AutomationDetails.ID}
	for _, result := range log.Runs[0].Results {
		at := result.Locations[0].PhysicalLocation
		received.lines = append(received.lines, at.ArtifactLocation.URI+":"+strconv.Itoa(at.Region.StartLine))
	}
	s.uploads = append(s.uploads, received)
	reply(w, http.StatusAccepted, object{"id": "47177e22-5596-11eb-80a1-c1e54ef945c6"})
}

func (s *standIn) getSARIF(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, object{"processing_status": "complete"})
}
