"""Things that several screens draw: dice, chips, menus, camera pictures, buttons and banners."""
