package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

// printJSON writes a command's result for --json.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
