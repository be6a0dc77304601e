package github

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
)

// fault records one line that says what went wrong and what to do. Note is for what a team may
// well have chosen, such as a fork's token.
func (r *Run) fault(severity report.Severity, format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	r.faults = append(r.faults, line)
	r.workflow.Annotate(severity, report.Location{}, "connectlint", line)
}

// apiFault records a failed request. Permission is the one that the request needs.
func (r *Run) apiFault(consequence string, err error, permission string) {
	r.fault(report.Warning, "%s (%s). %s.", consequence, describe(err), remedy(err, permission))
}

func remedy(err error, permission string) string {
	switch status := statusOf(err); {
	case errors.Is(err, errTooLarge):
		return "Split the change to have it compared in full"
	case status == http.StatusTooManyRequests:
		return "Re-run the job when the rate limit has reset"
	case status == http.StatusUnauthorized:
		return "Check the github-token input"
	case isDenied(err):
		return fmt.Sprintf("Check that the job's permissions include %q", permission)
	case status >= 300 && status < 400:
		return "Check whether the repository has moved, then start a new run"
	}
	return "Re-run the job to try again"
}

// statusOf returns the HTTP status behind an error, or 0 if there was no reply.
func statusOf(err error) int {
	if reply, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return reply.Response.StatusCode
	}
	// The library makes this one itself once a reply has shown that no requests remain.
	if _, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return http.StatusTooManyRequests
	}
	return 0
}

// isDenied tells a missing permission, which GitHub reports in either of two ways.
func isDenied(err error) bool {
	return statusOf(err) == http.StatusForbidden || statusOf(err) == http.StatusNotFound
}

// mayHaveApplied tells that a write got no reply that shows whether it was carried out.
func mayHaveApplied(err error) bool {
	return err != nil && (statusOf(err) == 0 || statusOf(err) >= 500)
}

func describe(err error) string {
	if statusOf(err) == http.StatusTooManyRequests {
		return "GitHub's rate limit is used up"
	}
	if reply, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		parts := []string{strings.TrimSpace(fmt.Sprintf("HTTP %d %s", reply.Response.StatusCode, reply.Message))}
		if len(reply.Errors) > 0 && reply.Errors[0].Message != "" {
			parts = append(parts, reply.Errors[0].Message)
		}
		return strings.TrimSuffix(strings.Join(parts, ": "), ".")
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return "no reply: " + failure.Err.Error()
	}
	return err.Error()
}
