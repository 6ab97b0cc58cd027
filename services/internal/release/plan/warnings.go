package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// Warnings returns what is probably a mistake, though the plan can be followed.
func (p *Plan) Warnings() []string {
	warnings := p.SettingWarnings()
	for _, t := range p.Tasks {
		def, task := p.definitions[t], t.GetPhase()+" task "+t.GetName()
		switch {
		case t.GetNeeds() != "":
			warnings = append(warnings, task+" is unknown: there is no "+t.GetNeeds())
		case p.MayBeHidden(t):
		case t.GetMissing():
			warnings = append(warnings, task+" is unknown: no Task or ClusterTask has that name")
		case def.Problem != "":
			warnings = append(warnings, task+" will fail: "+def.Problem)
		case p.lacksMember(def.FromWorkload()):
			name := strings.TrimSpace(def.FromWorkload().Name)
			warnings = append(warnings, task+" is copied from "+name+", and the app has no such member")
		case def.When == "":
			// One with a condition may never run for this workload.
			params, missing := p.params(def)
			if problem := paramProblem(def, params, missing); problem != "" {
				warnings = append(warnings, task+" cannot run: "+problem)
			}
		}
	}
	return warnings
}

// MayBeHidden reports whether a task that is missing may be a ClusterTask that could not be read.
func (p *Plan) MayBeHidden(t *pb.PlannedTask) bool {
	return p.catalog.ClusterTasksHidden && t.GetMissing() && t.GetNeeds() == ""
}

// SettingWarnings are those about annotations that have no effect.
func (p *Plan) SettingWarnings() []string {
	warnings := slices.Clone(p.Settings.Ignored)
	for _, key := range p.Settings.Unknown {
		warnings = append(warnings, fmt.Sprintf("annotation %s means nothing to Bookend: is it misspelt?", key))
	}
	// An App's parameters may be for its members, and a missing task may turn out to have any.
	if p.ofApp || slices.ContainsFunc(p.Tasks, (*pb.PlannedTask).GetMissing) {
		return warnings
	}
	unused := maps.Clone(p.Settings.Params)
	for _, t := range p.Tasks {
		for _, declared := range p.definitions[t].Params {
			delete(unused, param.Variable(declared.Name))
		}
	}
	for _, variable := range slices.Sorted(maps.Keys(unused)) {
		warnings = append(warnings,
			fmt.Sprintf("annotation %s is a parameter of none of its tasks: is it misspelt?", unused[variable].Key))
	}
	return warnings
}
