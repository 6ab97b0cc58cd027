package forward

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release/text"
)

const (
	maxGitHubDescription = 140
	// wholeHash is the length of a SHA-1. GitHub takes no shorter hash in the address of a status.
	wholeHash = 40
)

var (
	gitHubStates = map[state]string{pending: "pending", succeeded: "success", failed: "failure", superseded: "error"}
	// gitHubRepository also matches the path on an Enterprise server, which starts with /api/v3.
	gitHubRepository = regexp.MustCompile(`/repos/[^/]+/[^/]+/?$`)
)

func checkGitHubURL(u *url.URL) error {
	if !gitHubRepository.MatchString(u.Path) {
		return errors.New("the endpoint is not a repository in GitHub's API, like https://api.github.com/repos/OWNER/NAME")
	}
	return nil
}

func (e *Endpoint) tellGitHub(ctx context.Context, s commitStatus) (err error) {
	var reply string
	short := s.commit
	if len(short) < wholeHash && e.wholeHashes[short] == "" {
		header := e.header.Clone()
		header.Set("Accept", "application/vnd.github.sha")
		reply, err = e.request(ctx, http.MethodGet, e.URL.JoinPath("commits", short), header, nil)
		if whole := strings.TrimSpace(reply); err == nil && text.IsCommitHash(whole) {
			e.wholeHashes[short] = whole
		} else if err == nil {
			err = errors.New("the endpoint did not answer with the hash of a commit: is it GitHub's API?")
		}
	}
	if err == nil {
		s.commit = cmp.Or(e.wholeHashes[short], short)
		reply, err = e.postStatus(ctx, s, gitHubStates[s.state], maxGitHubDescription)
	}
	if err != nil && strings.Contains(reply, "No commit found") {
		return unknownCommit(short)
	}
	return err
}
