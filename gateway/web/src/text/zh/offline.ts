import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: '没有网络连接。人机对弈、谜题和学堂在本设备上仍可使用。',
  account: '没有网络连接。在本设备上的对局只是练习，不会获得任何奖励。',
  needsServer: '此操作需要网络连接。',
  unsaved: '此浏览器的存储空间已满或已停用，关闭页面后本设备上的对局将会丢失。服务器上的对局不受影响。',
};
