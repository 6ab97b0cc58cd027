package app_test

import (
	"fmt"
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

const (
	failedForAll = "front 51 + api 2 + web 2, fail copy, "
	copiedOnce   = "copy app:2"
	copiedTwice  = copiedOnce + ", " + copiedOnce
)

func TestAnUnholdOfTheMigrationsMemberLetsNoOtherOut(t *testing.T) {
	const unheld = failedForAll + "web unhold, web live, "
	check(t, copying, []story{
		{"another member restarts", unheld + "front restart", "Preparing Held Succeeded Held", copiedTwice},
		{"and it passes", unheld + "front 52, pass copy", "Deploying Deploying Succeeded Deploying", copiedTwice},
		{"and it fails again", unheld + "front 52, fail copy, front 53", "Preparing Held Succeeded Held",
			copiedTwice + ", " + copiedOnce},
		{"that member has restarted too", unheld + "web restart, web live, front 52", "Preparing Held Succeeded Held",
			copiedTwice},
		{"a skip is for all", unheld + "skip, front 52", "Deploying Deploying Succeeded Deploying", copiedOnce},
	})
}

func TestMembersThatCameWithAFailedMigrationWaitWhenItsMemberGoesBack(t *testing.T) {
	const undone = "front 51 + web 2, fail copy, web 1, web live, "
	check(t, copying, []story{
		{"a retry", undone + "retry", "Preparing Succeeded Succeeded Held", copiedOnce},
		{"a restart", undone + "front restart", "Preparing Succeeded Succeeded Held", copiedOnce},
		{"a fix", undone + "retry, web 3, pass copy", "Deploying Succeeded Deploying Deploying", copiedOnce + ", copy app:3"},
		{"an edit", undone + "front 52", "Preparing Succeeded Succeeded Held", copiedOnce},
		{"an edit after an unhold", undone + "front unhold, front live, front 52", "Deploying Succeeded Succeeded Deploying",
			copiedOnce},
		{"an unhold", undone + "retry, front unhold", "Deploying Succeeded Succeeded Deploying", copiedOnce},
		{"a skip", undone + "skip", "Deploying Succeeded Succeeded Deploying", copiedOnce},
		{"alone, after a rollback of all", undone + "front 50, front live, front 51",
			"Deploying Succeeded Succeeded Deploying", copiedOnce},
		{"one that came later", "web 2, fail copy, front 51, fail copy, web 1, web live, retry",
			"Deploying Succeeded Succeeded Deploying", copiedTwice},
	})
	s := copying().play(undone + "retry, skip")
	rt.Contains(t, "the wait", s.front.Status().Message, "deployment/web to get a new template again")
	rt.Contains(t, "a skip of the wait", fmt.Sprint(s.Events), "to let deployment/front go on, unhold it")
}

func TestNoMemberGoesOnWhileThatOfTheMigrationIsPausedWithANewTemplate(t *testing.T) {
	for image, want := range map[int]string{1: "Deploying", 2: "Held"} {
		s := copying()
		s.web.Edit("{spec: {paused: true}}").Image(image)
		rt.Equal(t, fmt.Sprint("with image ", image), string(s.play("front 51").front.Status().State), want)
	}
}

func TestAnAppWarnsOfAMigrationThatAnUnheldMemberWentWithout(t *testing.T) {
	for task, build := range map[string]func() *shop{"copy": copying, "migrate": migrating} {
		failed := "web 2, fail " + task
		s := build().play(failed + ", web unhold, web live")
		for range 2 {
			rt.Contains(t, task, fmt.Sprint(s.play("web restart, web live").Status().Warnings), "task "+task+" was skipped")
		}
		rt.Equal(t, task+" has passed", s.play("web 3, pass "+task+", web live").Status().Warnings, nil)
		rt.Equal(t, task+" is rolled back", build().play(failed+", web 1, web live").Status().Warnings, nil)
	}
}
