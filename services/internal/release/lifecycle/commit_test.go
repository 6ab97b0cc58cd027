package lifecycle_test

import (
	"strings"
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestTheCommitIsTheAnnotationsOrElseInTheTag(t *testing.T) {
	for image, want := range map[string]string{
		"web:4f1c2d3": "4f1c2d3", "localhost:5000/web:sha-4f1c2d3@sha256:abcdef12": "4f1c2d3",
		"web:v1.4.2-7-g1234567":          "1234567",
		"web:" + strings.Repeat("1", 40): strings.Repeat("1", 40), "web:20270101": "", "web:1.4.2": "",
		"abcdef12:5000/web":     "",
		"web@sha256:4f1c2d3abc": "", "web:4f1c2d": "",
	} {
		w := rt.Deployment()
		w.Around.Workload.Template().Spec.Containers[0].Image = image
		rt.Equal(t, image, w.Begin().Status().Commit, want)
	}
	rt.Equal(t, "the annotation", rt.Deployment("commit= 4F1C2D3").Deploy(1).Status().Commit, "4f1c2d3")
	rt.Contains(t, "a branch's name", rt.Deployment("commit=../main").Deploy(1).Status().Warnings[0], "is ignored")
}

func TestARollbackDoesNotTakeTheFailedCommit(t *testing.T) {
	failed := func() *rt.Workload {
		return rt.Deployment("commit=aaaaaaa").Deploy(1).Live().Set("commit=bbbbbbb").Deploy(2)
	}
	rt.Equal(t, "a rollback", failed().Deploy(1).Status().Commit, "aaaaaaa")
	rt.Equal(t, "a restart after it", failed().Deploy(1).Restart().Status().Commit, "aaaaaaa")
	const env = "{spec: {template: {spec: {hostname: other}}}}"
	rt.Equal(t, "an edit after it", failed().Deploy(1).Edit(env).Begin().Status().Commit, "aaaaaaa")
	rt.Equal(t, "a revert in Git", failed().Set("commit=ccccccc").Deploy(1).Status().Commit, "ccccccc")
	rt.Equal(t, "the failed template again", failed().Deploy(1).Deploy(2).Status().Commit, "bbbbbbb")
}

func TestTheImageThatChangedNamesTheCommit(t *testing.T) {
	w := rt.Deployment()
	for _, commit := range []string{"abc0001", "abc0002"} {
		w.Edit("{spec: {template: {spec: {containers: [{name: proxy, image: 'proxy:fe12345'}, " +
			"{name: app, image: 'web:" + commit + "'}]}}}}").Begin()
	}
	rt.Equal(t, "the commit", w.Status().Commit, "abc0002")
	rt.Equal(t, "after a restart", w.Restart().Status().Commit, "abc0002")
}
