"""The words of a site's first page."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


MENU = {
    "learn": _("Learn the rules"),
    "play": _("Play"),
    "puzzle": _("Puzzles"),
    "quiz": _("Quizzes"),
    "lesson": _("Lessons"),
}
MIXED = _("A bit of everything")
DAMAGED = _("Something that was saved here could not be read, and has been set aside.")
BACKUP = _("Backup")
BACKUP_ABOUT = _(
    "Your progress and games are kept only on this device, and a browser may clear them: Safari does after seven days "
    "of use without a visit. Download a copy now and then. Restoring a copy adds to what is here."
)
DOWNLOAD = _("Download a copy")
RESTORE = _("Restore a copy")
RESTORED = _("The copy has been restored.")
NOT_A_BACKUP = _("That file is not a whole copy from “Download a copy”, or it is from a newer version.")
