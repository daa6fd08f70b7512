package cli

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/web"
)

// usualAddress is fixed, so that a bookmarked position opens again tomorrow.
const usualAddress = "127.0.0.1:7410"

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the board in a browser: advise, play and review",
		Long: `Serve the board and open it in a browser. It advises on a game in progress,
plays against you, and reviews finished games. It needs no network, and only
this machine can reach it unless --listen says otherwise. Ctrl-C stops it.

With --memory, the advisor and the engine both expect the habits in that file,
and each game against the engine is added to it. A file is about one opponent:
use one for a rival that you want advice against, and another for yourself.`,
		Example: `  # Open the board
  battleship serve

  # Let a phone on the same network use it too
  battleship serve --listen 0.0.0.0:7410

  # Play an engine that learns your habits
  battleship serve --memory me.json

  # Only print the address, on any free port
  battleship serve --no-open --listen 127.0.0.1:0`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("listen", usualAddress, "the address to listen on, as HOST:PORT")
	noOpen := cmd.Flags().Bool("no-open", false, "do not open a browser")
	seed := seedFlag(cmd)
	memoryPath := memoryFlag(cmd, "advise and play by the games in this file, and add those against the engine")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		host, port, err := net.SplitHostPort(*address)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
			return usagef("--listen takes HOST:PORT, such as %s, not %.80q", usualAddress, *address)
		}
		if err := announceMemory(cmd, string(*memoryPath)); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil && !cmd.Flags().Changed("listen") {
			fmt.Fprintf(cmd.ErrOrStderr(), "Port %s is taken, so another is used.\n", port)
			listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
		}
		if err != nil {
			return err
		}
		site := web.Locate(host, listener.Addr().(*net.TCPAddr).AddrPort())
		for _, url := range site.URLs {
			fmt.Fprintln(cmd.OutOrStdout(), url)
		}
		if site.Network {
			fmt.Fprintln(cmd.ErrOrStderr(), "Anyone on this network can use the board.")
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Serving the board. Ctrl-C stops it.")
		if !*noOpen {
			browser.Stdout, browser.Stderr = nil, nil
			go func() {
				if err := browser.OpenURL(site.URLs[0]); err != nil {
					fmt.Fprintf(cmd.ErrOrStderr(), "Cannot open a browser (%v): open the address yourself.\n", err)
				}
			}()
		}
		options := web.Options{Site: site, Seed: seed(), Memory: string(*memoryPath)}
		return web.New(options).Serve(cmd.Context(), listener)
	}
	return cmd
}

// announceMemory says what a memory file is good for, or what is wrong with it.
func announceMemory(cmd *cobra.Command, path string) error {
	if path == "" {
		return nil
	}
	contents, err := memoryfile.Read(path)
	if errors.Is(err, memoryfile.ErrBlank) {
		cmd.PrintErrf("%s has no games yet. The first one against the engine sets its rules.\n", path)
		return nil
	}
	if err == nil {
		cmd.PrintErrf("%s has %s, used under these rules only: %s.\n", path, countGames(len(contents.Games)), describeRules(contents.Rules))
	}
	return err
}
