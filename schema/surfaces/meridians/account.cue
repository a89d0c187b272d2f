package meridians

import "github.com/waymark/waymark/schema/surfaces/meridians-central/plane"

// Accounts and their administration are the central plane's, and Meridians relays them.
specs: plane.account
