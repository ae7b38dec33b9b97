package streets

import (
	"slices"
	"strings"
)

// A turnKind is what a relation means to the vehicle.
type turnKind int

const (
	notRestriction turnKind = iota
	banned                  // no_*
	mandatory               // only_*
	exempt                  // it does not bind this vehicle
	conditional             // it holds only at times, and is not applied
	unknownKind             // its restriction tag is missing or unreadable
)

// A turnRule is a relation's kind and, if that is banned or mandatory, the turn
// that it names, such as "left_turn" or "entry".
type turnRule struct {
	kind turnKind
	turn string
}

// turnRule reads the tags of a relation.
func (r *rules) turnRule(t Tags) turnRule {
	relation, mode, forMode := strings.Cut(t.value("type"), ":")
	if relation != "restriction" {
		return turnRule{kind: notRestriction}
	}
	if forMode && !slices.Contains(r.modes, mode) || listsAny(t.value("except"), r.modes) {
		return turnRule{kind: exempt}
	}
	keys := r.restrictionKeys
	if forMode && r.walker {
		keys = append(slices.Clone(keys), "restriction")
	}
	if _, value := t.first(keys); value != "" {
		return parseTurnRule(value)
	}
	if slices.ContainsFunc(keys, func(key string) bool { return t.value(key+":conditional") != "" }) {
		return turnRule{kind: conditional}
	}
	for key := range t {
		if strings.HasPrefix(key, "restriction") && t.value(key) != "" {
			return turnRule{kind: exempt} // it is for other traffic
		}
	}
	return turnRule{kind: unknownKind}
}

func parseTurnRule(value string) turnRule {
	switch value {
	case "no_left_turn", "no_right_turn", "no_straight_on", "no_u_turn", "no_entry", "no_exit":
		return turnRule{banned, strings.TrimPrefix(value, "no_")}
	case "only_left_turn", "only_right_turn", "only_straight_on", "only_u_turn":
		return turnRule{mandatory, strings.TrimPrefix(value, "only_")}
	case "no_left_turn_on_red", "no_right_turn_on_red":
		return turnRule{kind: conditional}
	case "none":
		return turnRule{kind: exempt}
	}
	return turnRule{kind: unknownKind}
}
