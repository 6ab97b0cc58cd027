package harness

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bookend-dev/bookend/test/lab"
)

// Context is what a task is told in BOOKEND_CONTEXT.
type Context struct {
	Namespace, Kind, Workload, Release, Phase, Task, Run string
	Image, PreviousImage, PodHash, Failure               string
	Causes                                               []string
	Attempt                                              int
}

// Call is one execution of a task. The task waits until the call is answered.
type Call struct {
	Context
	Header http.Header
	// Path is the rest of the URL that the task called, by which a test can tell its definitions apart.
	Path string
	At   time.Time
	// Gone is closed when the task has had its answer, or has died.
	Gone   <-chan struct{}
	answer chan string
	taken  bool
}

// Exit has the task print the output and exit with the code.
func (c *Call) Exit(code int, output ...string) {
	c.answer <- fmt.Sprintln(code) + strings.Join(output, "")
}

// Puppets is the server that tasks report to. It is the side effect that shows whether a task really ran.
type Puppets struct {
	Host string

	mu    sync.Mutex
	calls []*Call
	rules map[string]func(*Call)
}

// StartPuppets listens until the process ends.
func StartPuppets(ip string) (*Puppets, error) {
	p := &Puppets{Host: net.JoinHostPort(ip, lab.FreePort()), rules: map[string]func(*Call){}}
	l, err := net.Listen("tcp", p.Host) //nolint:noctx // It does not block.
	if err == nil {
		go http.Serve(l, p) //nolint:errcheck,gosec // It lasts as long as the tests.
	}
	return p, err
}

// URL is where tasks post their context.
func (p *Puppets) URL() string { return "http://" + p.Host + "/" }

func (p *Puppets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call := &Call{
		Header: r.Header, Path: r.URL.Path[1:], At: time.Now(), Gone: r.Context().Done(), answer: make(chan string, 1),
	}
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &call.Context) != nil {
		http.Error(w, "the body is not a task's context", http.StatusBadRequest)
		return
	}
	p.mu.Lock()
	p.calls = append(p.calls, call)
	rule := p.rules[call.Namespace+"/"+call.Task]
	call.taken = rule != nil
	p.mu.Unlock()
	if rule != nil {
		rule(call)
	}
	select {
	case answer := <-call.answer:
		fmt.Fprint(w, answer)
	case <-call.Gone:
	}
}

// On answers each later call of a task. With nil, the test answers them.
func (p *Puppets) On(namespace, task string, answer func(*Call)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rules[namespace+"/"+task] = answer
}

// Calls returns the calls so far of one task in a namespace, or of all its tasks.
func (p *Puppets) Calls(namespace, task string) []*Call {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.calls), func(c *Call) bool {
		return c.Namespace != namespace || task != "" && c.Task != task
	})
}

func (p *Puppets) take(namespace, task string) *Call {
	calls := p.Calls(namespace, task)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range calls {
		if !c.taken {
			c.taken = true
			return c
		}
	}
	return nil
}
