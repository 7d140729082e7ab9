// The page of `waybake view`.

import { fetchMenus, follow } from "./command";
import { listenToKeys } from "./keys";
import { Camera } from "./map/camera";
import { listenToCursorKeys } from "./map/cursor";
import { listenToGestures } from "./map/gestures";
import { showPins } from "./map/pins";
import { showMap } from "./map/stage";
import { showTooltip } from "./map/tooltip";
import { rememberChoices } from "./memory";
import { showFloors } from "./panels/floors";
import { showLog } from "./panels/log";
import { showMovers } from "./panels/movers";
import { showOverlays } from "./panels/overlays";
import { showPaints } from "./panels/paints";
import { showProfiles } from "./panels/profiles";
import { showRoute } from "./panels/route";
import { showTriedRules } from "./panels/rules";
import { showStatus } from "./panels/status";
import { showToolbar } from "./panels/toolbar";
import { showTuning } from "./panels/tuning";

rememberChoices();
const camera = new Camera();

showMap(camera);
showPins(camera);
showTooltip(camera);
showToolbar(camera);
showStatus(camera);
showTriedRules();
showPaints();
showFloors();
showProfiles();
showRoute();
showOverlays();
showLog();
listenToGestures(camera);
listenToCursorKeys(camera);
listenToKeys(camera);
void fetchMenus().then((menus) => {
  showMovers(menus);
  showTuning(menus);
  return follow();
});
