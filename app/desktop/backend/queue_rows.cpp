#include "app/desktop/backend/queue_rows.h"

#include "app/desktop/backend/run_index.h"
#include "engine/run/api/devices.h"
#include "engine/run/plan/remote.h"
#include "engine/run/queue/ledger.h"
#include "widgets/style/format.h"

#include <QCoreApplication>

namespace espalier {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
};

QueueRow rowOf(const history::Run& run) {
    const std::optional<std::int64_t> length = run.length();
    const bool measured = length && run.state == history::RunState::Running;
    return {.text = qs(run.name),
            .segment = run.head.id,
            .run = run.id,
            // Whole percents, so that the panel changes seldom.
            .share = measured ? std::optional(std::floor(100.0 * static_cast<double>(run.progress.step) /
                                                         static_cast<double>(*length)) /
                                              100)
                              : std::nullopt,
            .tip = qs(run.note.empty() ? run.head.device : run.note)};
}

void addGroup(std::vector<QueueRow>& rows, const QString& heading, const std::vector<QueueRow>& group) {
    if (!group.empty()) {
        rows.push_back({heading});
        rows.insert(rows.end(), group.begin(), group.end());
    }
}

} // namespace

std::vector<QueueRow> queueRows(const run::Ledger& ledger, const RunIndex& index,
                                const std::vector<run::DeviceInfo>& devices) {
    std::map<SegmentId, const history::Run*> own;
    std::map<std::string, std::vector<QueueRow>> byMachine;
    for (const RunId& id : index.active()) {
        const history::Run& run = index.find(id)->info->run;
        own[run.head.id] = &run;
        if (run.host.starts_with(run::jobHostPrefix) || run::isOverSsh(run.head.device)) {
            byMachine[run::isOverSsh(run.head.device) ? run.host.substr(0, run.host.find(',')) : "Slurm"]
                .push_back(rowOf(run));
        }
    }
    std::map<std::string, std::vector<QueueRow>> byDevice;
    std::vector<QueueRow> waiting;
    for (const run::Reservation& each : ledger.runs) {
        const auto found = own.find(each.segment);
        QueueRow row = found != own.end() ? rowOf(*found->second)
                                          : QueueRow{.text = qs(each.name),
                                                     .segment = each.segment,
                                                     .tip = Words::tr("In another workspace")};
        row.tip += each.yields ? "\n" + Words::tr("It is saving, to give way.") : "";
        if (!each.training) {
            row.position = std::ssize(waiting) + 1;
            waiting.push_back(std::move(row));
            continue;
        }
        for (const std::string& device : each.claim.devices) {
            byDevice[device].push_back(row);
        }
    }
    std::vector<QueueRow> rows;
    for (const run::DeviceInfo& device : devices) {
        addGroup(rows,
                 qs(device.name) + (device.utilization ? QString(" · %1%").arg(*device.utilization) : ""),
                 byDevice[device.identity()]);
    }
    for (const auto& [machine, group] : byMachine) {
        addGroup(rows, qs(machine), group);
    }
    addGroup(rows, Words::tr("Waiting"), waiting);
    return rows;
}

} // namespace espalier
