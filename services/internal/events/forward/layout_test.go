package forward

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
)

const markup = `<!channel> <https://a.example|b> *c* [d](https://e.example) <at>f</at> ` +
	`{{DATE(g)}} & "h" ${BOOKEND_TASK}`

// failure has this text wherever a user can write one.
func failure(text string) subscriber.Message {
	return subscriber.Message{Event: event.Event{
		ID: "uid.7",
		Subject: subject.Subject{
			Cluster: "prod", Namespace: "shop", Kind: "deployment", Name: "web", Type: subject.ReleaseFailed,
		},
		Data: &pb.Event{Message: text, Release: &pb.Release{
			Number: 7, Version: text, Deployer: text, Images: []*pb.Image{{Container: "app", Image: text}},
		}},
	}}
}

func render[T slackMessage | teamsMessage | map[string]string](t *testing.T, l Layout, text string) (T, string) {
	t.Helper()
	var message T
	body, err := l.Render(failure(text), l.ContentType())
	if err == nil {
		err = json.Unmarshal(body, &message)
	}
	if err != nil {
		t.Fatalf("%v in %s", err, body)
	}
	return message, string(body)
}

func TestSlackGetsPlainTextWithinItsLimits(t *testing.T) {
	for _, text := range []string{markup, "", strings.Repeat("<", 9000), strings.Repeat("🙂", 9000)} {
		m, body := render[slackMessage](t, Layout{Format: v1alpha1.FormatSlack}, text)
		if strings.ContainsAny(body, "<>") || m.Markup {
			t.Errorf("Slack could read markup in %s", body)
		}
		check := func(part slackText, limit int) {
			n := utf8.RuneCountInString(part.Text)
			if part.Type != "plain_text" || n == 0 || n > limit ||
				strings.Count(part.Text, "&") != strings.Count(part.Text, ";") {
				t.Errorf("%s of %d characters, with a limit of %d: %.80s", part.Type, n, limit, part.Text)
			}
		}
		for _, block := range m.Blocks {
			if block.Text != nil {
				check(*block.Text, map[string]int{"header": 150, "section": 3000}[block.Type])
			}
			for _, field := range block.Fields {
				check(field, 2000)
			}
		}
	}
}

func TestAChatMessageSaysWhatWhereWhoAndWhatNext(t *testing.T) {
	_, slack := render[slackMessage](t, Layout{Format: v1alpha1.FormatSlack}, "x")
	_, teams := render[teamsMessage](t, Layout{Format: v1alpha1.FormatTeams}, "x")
	for _, want := range []string{
		"Release failed: deployment/web in shop", "Cluster: prod", "Release: 7", "Image: x", "Deployed by: x",
		"deployment/web -n shop",
	} {
		if !strings.Contains(slack, want) || !strings.Contains(teams, want) {
			t.Errorf("%q is not in both of:\n%s%s", want, slack, teams)
		}
	}
}

func TestTeamsGetsTextRunsWithinItsLimit(t *testing.T) {
	for _, text := range []string{markup, "", strings.Repeat(`"`, 90000), strings.Repeat("🙂", 9000)} {
		m, body := render[teamsMessage](t, Layout{Format: v1alpha1.FormatTeams}, text)
		if size := 2 * len(utf16.Encode([]rune(body))); size > 28_000 || strings.Contains(body, "{{DATE") {
			t.Errorf("%d bytes: %.300s", size, body)
		}
		for _, block := range m.Attachments[0].Content.Body {
			if block.Type != "RichTextBlock" || block.Inlines[0].Type != "TextRun" {
				t.Errorf("Teams could read Markdown in %+v", block)
			}
		}
	}
}

func TestAVariableAddsNoStructureToABody(t *testing.T) {
	fields, _ := render[map[string]string](t, Layout{Body: `{"by": "${BOOKEND_DEPLOYER}"}`}, markup)
	if len(fields) != 1 || fields["by"] != markup {
		t.Errorf("got %q", fields)
	}
	for contentType, want := range map[string]string{
		"application/x-www-form-urlencoded": "by=%3Ca%3E%26", "text/xml": "by=&lt;a&gt;&amp;", "text/plain": "by=<a>&",
	} {
		if got, err := (Layout{Body: "by=${BOOKEND_DEPLOYER}"}).Render(failure("<a>&"), contentType); string(got) != want {
			t.Errorf("%s: got %s, %v", contentType, got, err)
		}
	}
}

func TestAChatTellsARollbackFromASuccess(t *testing.T) {
	e := event.Event{
		Subject: subject.Subject{Namespace: "shop", Kind: "deployment", Name: "web", Type: subject.ReleaseSucceeded},
		Data:    &pb.Event{Release: &pb.Release{Causes: []string{"rollback"}}},
	}
	if title := chatOf(e).title; title != "Back on an earlier version: deployment/web in shop" {
		t.Errorf("the title is %q", title)
	}
}
