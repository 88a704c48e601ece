#!/bin/sh
# Opens the studio in your browser. Your decks go in the folder "coverstock" in your home folder, where a newer release
# finds them too. The studio runs until this window is closed.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$HOME/coverstock"
cd "$HOME/coverstock"
exec "$here/coverstock" serve --open
