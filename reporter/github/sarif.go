package github

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
)

// uploadSARIF returns the upload's id, or "" if there was none.
func (r *Run) uploadSARIF(ctx context.Context, sarif []byte, change *Change) string {
	// A merge queue's branch can be gone before its upload is processed.
	if sarif == nil || strings.HasPrefix(r.event.Ref, "refs/heads/gh-readonly-queue/") {
		return ""
	}
	ref := r.checkoutRef(change)
	if ref == "" {
		r.fault(report.Note, "The SARIF was not uploaded, because the checkout is not this event's commit. Remove \"ref\" from the actions/checkout step, or set \"upload-sarif: false\".")
		return ""
	}
	analysis := &gh.SarifAnalysis{CommitSHA: &r.checkout, Ref: &ref, Sarif: gh.String(pack(sarif))}
	upload, _, err := r.api.CodeScanning.UploadSarif(ctx, r.event.Owner, r.event.Repo, analysis)
	switch {
	case err == nil:
	case isDenied(err) && r.event.Fork:
		r.fault(report.Note, "A fork's token cannot upload SARIF. To get alerts here, pass the sarif-file output to github/codeql-action/upload-sarif.")
	case isDenied(err):
		r.fault(report.Note, "The SARIF was not uploaded (%s). Switch code scanning on and add \"security-events: write\" to the job's permissions, or set \"upload-sarif: false\".", describe(err))
	case statusOf(err) == http.StatusRequestEntityTooLarge:
		r.fault(report.Warning, "The SARIF is too large for code scanning. Split the repository between jobs with the paths and id inputs.")
	default:
		r.apiFault("The SARIF was not uploaded", err, "security-events: write")
	}
	return upload.GetID()
}

// checkoutRef returns the ref whose commit was analysed, or "" if none is known.
func (r *Run) checkoutRef(change *Change) string {
	switch {
	case change.testMerge:
		return fmt.Sprintf("refs/pull/%d/merge", r.event.Pull)
	case r.checkout == change.head:
		return fmt.Sprintf("refs/pull/%d/head", r.event.Pull)
	case r.checkout == r.event.SHA:
		return r.event.Ref
	}
	return ""
}

func pack(sarif []byte) string {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	// Writing to memory cannot fail.
	_, _ = zipper.Write(sarif)
	_ = zipper.Close()
	return base64.StdEncoding.EncodeToString(zipped.Bytes())
}

// awaitSARIF reports an upload that GitHub accepted and then failed to process. It waits only
// briefly, as nothing else depends on the answer.
func (r *Run) awaitSARIF(ctx context.Context, id string) {
	for _, delay := range []time.Duration{0, 2 * time.Second, 4 * time.Second} {
		time.Sleep(delay)
		// The library's own type drops the errors.
		var status struct {
			Processing string `json:"processing_status"`
			Errors     []string
		}
		request, err := r.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/code-scanning/sarifs/%s", r.event.Owner, r.event.Repo, url.PathEscape(id)), nil)
		if err == nil {
			_, err = r.api.Do(ctx, request, &status)
		}
		if err != nil && statusOf(err) != http.StatusNotFound {
			break
		}
		switch status.Processing {
		case "failed":
			r.fault(report.Warning, "Code scanning rejected the SARIF (%s), so its alerts are out of date. See the tool status page under the repository's Security tab.", strings.Join(status.Errors, "; "))
			return
		case "complete":
			return
		}
	}
	r.workflow.Logf("The SARIF is uploaded, and code scanning has not yet confirmed it.")
}
