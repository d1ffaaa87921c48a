"""Play, review and the editor; tables, guests and profiles; and the requests and verdicts that all of them use."""
