package forward

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"strings"
)

const (
	maxGitLabDescription = 255
	gitLabProjects       = "/api/v4/projects/"
)

var (
	gitLabStates = map[state]string{pending: "pending", succeeded: "success", failed: "failed", superseded: "canceled"}
	// GitLab also answers 404 for a project that the token may not see.
	gitLabLacksCommit = regexp.MustCompile(`404 (Commit|References for commit) Not Found`)
)

// encodeGitLabProject makes one segment of a project's path, however that was typed.
func encodeGitLabProject(u *url.URL) error {
	root, project, _ := strings.Cut(strings.TrimSuffix(u.Path, "/"), gitLabProjects)
	if project == "" {
		return errors.New("the endpoint is not a project in GitLab's API, like https://gitlab.com/api/v4/projects/GROUP/NAME")
	}
	u.Path, u.RawPath = root+gitLabProjects+project, root+gitLabProjects+url.PathEscape(project)
	return nil
}

// tellGitLab has two chances to say what a release waits for, because GitLab takes a description only with a new state:
// pending, and then running.
func (e *Endpoint) tellGitLab(ctx context.Context, s commitStatus) error {
	isSameState := func(reply string) bool { return strings.Contains(reply, "Cannot transition status") }
	reply, err := e.postStatus(ctx, s, gitLabStates[s.state], maxGitLabDescription)
	if err != nil && isSameState(reply) && s.notable {
		reply, err = e.postStatus(ctx, s, "running", maxGitLabDescription)
	}
	switch {
	case err == nil || isSameState(reply):
		return nil
	case gitLabLacksCommit.MatchString(reply):
		return unknownCommit(s.commit)
	}
	return err
}
