// Command puppet is an exec task that does as a test says. It posts its context to a URL, and prints and exits as told.
package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
)

const lostTheTest = 99

func main() {
	//nolint:noctx // A signal ends it.
	req, err := http.NewRequest(http.MethodPost, os.Args[1], strings.NewReader(os.Getenv("BOOKEND_CONTEXT")))
	check(err)
	req.Header.Set("Traceparent", os.Getenv("TRACEPARENT"))
	reply, err := http.DefaultClient.Do(req) //nolint:bodyclose // The process ends.
	check(err)
	body, err := io.ReadAll(reply.Body)
	check(err)
	typed, output, _ := strings.Cut(string(body), "\n")
	code, err := strconv.Atoi(typed)
	check(err)
	fmt.Print(output)
	os.Exit(code)
}

func check(err error) {
	if err != nil {
		fmt.Println(err)
		os.Exit(lostTheTest)
	}
}
