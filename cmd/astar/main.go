// Command astar finds shortest paths on maps, boards and road networks.
// Run it with -h for its subcommands.
//
// # How files are saved
//
// An index or a picture is first written to a hidden temporary file in the same folder, and is renamed only when it
// is whole. So a failure leaves an earlier file as it was. On Unix the file and its folder are both synced to the
// disk before the command ends.
//
//   - A new file gets the permissions that your umask allows, and a file that is replaced keeps its own.
//   - A symbolic link stays a link, and the file that it points to is written, even if that does not exist yet.
//     Another hard link to a replaced file keeps the old content.
//   - Ctrl-C, kill or a closed terminal removes the temporary file. Only a stop that no program can catch, such as
//     kill -9 or a power cut, can leave one behind. Its name starts with .astar-, and it is safe to delete.
//   - The command refuses to write over one of its own inputs.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/astar/astar"
)

// Exit statuses.
const (
	statusDone     = 0
	statusNoAnswer = 1
	statusBadInput = 2
)

// command is a subcommand. setUp declares its flags, and returns what runs once they are parsed.
type command struct {
	name, arguments, summary, help string
	setUp                          func(flags *flag.FlagSet) action
}

type action func(ctx context.Context, c console, args []string) error

// console is the standard streams. Write errors on out show when it is flushed.
type console struct {
	in     io.Reader
	out    *bufio.Writer
	errors io.Writer
}

func (c console) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }
func (c console) warnf(format string, args ...any)  { _, _ = fmt.Fprintf(c.errors, format, args...) }

var commands = []command{demoCommand, pathCommand, scenCommand, agentsCommand, fleetCommand, knightCommand, kthCommand, routeCommand, indexCommand}

var errArguments = errors.New("wrong number of arguments")

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := console{stdin, bufio.NewWriter(stdout), stderr}
	err := dispatch(ctx, c, args)
	err = cmp.Or(c.out.Flush(), err)
	if err == nil {
		return statusDone
	}
	c.warnf("astar: %v\n", err)
	if errors.Is(err, astar.ErrNoPath) || errors.Is(err, errWrongLengths) || errors.Is(err, errGaveUp) {
		return statusNoAnswer
	}
	return statusBadInput
}

func dispatch(ctx context.Context, c console, args []string) error {
	if len(args) == 0 {
		return errors.New("no command given\n\n" + overview())
	}
	if slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]) {
		if len(args) == 1 {
			c.printf("%s\n", overview())
			return nil
		}
		args = []string{args[1], "-h"}
	}
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == args[0] })
	if i < 0 {
		return fmt.Errorf("unknown command %q\n\n%s", args[0], overview())
	}
	return commands[i].run(ctx, c, args[1:])
}

func overview() string {
	text := "Usage: astar COMMAND [flags] [arguments]\n\n"
	for _, cmd := range commands {
		text += fmt.Sprintf("  %-7s %s\n", cmd.name, cmd.summary)
	}
	return text + "\n\"astar COMMAND -h\" tells more. Files whose names end in .gz are decompressed.\n" +
		"Exit status: 0 done, 1 no path, no plan in time or a wrong length, 2 bad usage or bad input."
}

func (cmd command) run(ctx context.Context, c console, args []string) error {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.setUp(flags)
	usage := strings.TrimSpace("Usage: astar " + cmd.name + " [flags] " + cmd.arguments)
	args, err := parseAnywhere(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		c.printf("%s\n\n%s\n\nFlags:\n", usage, cmd.help)
		flags.SetOutput(c.out)
		flags.PrintDefaults()
		return nil
	}
	if err == nil {
		err = act(ctx, c, args)
		if !errors.Is(err, errArguments) {
			return err
		}
	}
	return fmt.Errorf("%w\n%s\n\"astar %s -h\" tells more", err, usage, cmd.name)
}
