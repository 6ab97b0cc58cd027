package forward

import "strings"

type slackMessage struct {
	// Text is what a notification shows.
	Text   string       `json:"text"`
	Markup bool         `json:"mrkdwn"`
	Blocks []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type   string      `json:"type"`
	Text   *slackText  `json:"text,omitempty"`
	Fields []slackText `json:"fields,omitempty"`
}

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji bool   `json:"emoji"`
}

// maxSlackHeader is Slack's limit, in characters.
const maxSlackHeader = 150

// slackEscapes has the three characters with which Slack writes a mention or a link.
var slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// asSlack uses plain_text alone, in which Slack reads no markup and makes no link of a bare URL.
func asSlack(c chat) ([]byte, error) {
	plain := func(s string, limit int) *slackText {
		return &slackText{Type: "plain_text", Text: fit(s, limit, slackEscapes.Replace)}
	}
	m := slackMessage{
		Text:   plain(c.title, maxLine).Text,
		Blocks: []slackBlock{{Type: "header", Text: plain(c.title, maxSlackHeader)}},
	}
	// Slack refuses a text that is empty.
	if strings.TrimSpace(c.detail) != "" {
		m.Blocks = append(m.Blocks, slackBlock{Type: "section", Text: plain(c.detail, maxDetail)})
	}
	facts := slackBlock{Type: "section"}
	for _, f := range c.facts {
		facts.Fields = append(facts.Fields, *plain(f.name+": "+f.value, maxFact))
	}
	m.Blocks = append(m.Blocks, facts, slackBlock{Type: "section", Text: plain("Next: "+c.command, maxLine)})
	return encode(m)
}
