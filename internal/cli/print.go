package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
)

// printJSON writes a command's result for --json.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// printText writes a command's result for people.
func printText(cmd *cobra.Command, text string) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

// printResult writes a result as JSON, or else as its text.
func printResult[Result any](cmd *cobra.Command, asJSON bool, result Result, text func(Result) string) error {
	if asJSON {
		return printJSON(cmd, result)
	}
	return printText(cmd, text(result))
}
