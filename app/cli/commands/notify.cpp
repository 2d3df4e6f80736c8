#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/run/alerts/notifier.h"

namespace espalier::cli {

int notify(const Arguments& arguments) {
    if (arguments.off || !arguments.target.empty()) {
        run::setNotifyCommand(arguments.target);
    }
    if (arguments.check) {
        run::testNotifyCommand();
        printError(i18n("The command has run without an error."));
    } else if (const std::string command = run::notifyCommand(); command.empty()) {
        printError(i18n("No command for notifications is set."));
    } else {
        print(command + "\n");
    }
    return exitDone;
}

} // namespace espalier::cli
