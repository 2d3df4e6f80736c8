#include "engine/service/torch_module.h"

#include "engine/devices/machine.h"
#include "engine/formats/logs/log_import.h"
#include "engine/run/reproduce/closeup.h"
#include "engine/script/script.h"
#include "engine/trainers/dreamer/dreamer.h"
#include "engine/trainers/off_policy/replay_trainer.h"
#include "engine/trainers/path_tests.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/supervised/supervised.h"

namespace espalier::service {

extern "C" const TorchModule* espalierTorchModule() {
    static const TorchModule module = [] {
        run::Registry made{
            .trainers = {trainers::ppoType(), trainers::selfPlayType(),
                         trainers::offPolicyType(trainers::dqnAgent()),
                         trainers::offPolicyType(trainers::c51Agent()),
                         trainers::offPolicyType(trainers::sacAgent()), trainers::dreamer::dreamerType(),
                         trainers::offlineType(trainers::bcAgent()),
                         trainers::offlineType(trainers::bcqAgent()), trainers::supervisedType(),
                         script::scriptType(), formats::importedType(), run::closeupType()},
            .devices = devices::machineDevices()};
        made.faultOf = trainers::firstUseCheck(made);
        return TorchModule{made, trainers::checkDevice};
    }();
    return &module;
}

} // namespace espalier::service
