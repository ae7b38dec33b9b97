package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
)

// parseAnywhere takes flags before, among and after the other arguments. A negative number is no flag.
func parseAnywhere(flags *flag.FlagSet, args []string) (others []string, err error) {
	for len(args) > 0 {
		name, isFlag := strings.CutPrefix(args[0], "-")
		switch {
		case name == "-":
			return append(others, args[1:]...), nil
		case !isFlag || name == "" || strings.ContainsAny(name[:1], ".0123456789"):
			others = append(others, args[0])
			args = args[1:]
			continue
		}
		length := 1
		if f := flags.Lookup(strings.TrimPrefix(name, "-")); f != nil && len(args) > 1 {
			if _, alone := f.Value.(interface{ IsBoolFlag() bool }); !alone {
				length = 2
			}
		}
		if err := flags.Parse(args[:length]); err != nil {
			return nil, err
		}
		args = args[length:]
	}
	return others, nil
}

// allowOnly refuses the flags that were given, apart from those that apply to a kind of input.
func allowOnly(flags *flag.FlagSet, input string, names ...string) (err error) {
	flags.Visit(func(f *flag.Flag) {
		if !slices.Contains(names, f.Name) {
			err = fmt.Errorf("-%s does not apply to %s", f.Name, input)
		}
	})
	return err
}

func isGiven(flags *flag.FlagSet, name string) (given bool) {
	flags.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// choose returns the parser of a flag whose value is one of a few words.
func choose[T any](target *T, choices map[string]T, words string) func(string) error {
	return func(text string) error {
		choice, isKnown := choices[strings.ToLower(text)]
		if !isKnown {
			return errors.New("want " + words)
		}
		*target = choice
		return nil
	}
}
