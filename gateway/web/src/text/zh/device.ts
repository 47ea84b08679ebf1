import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: '在本设备上对弈',
    guest: '无需联网，你的进度保存在本设备上。',
    account: '这是练习：你的账号不会获得代币、经验值或等级分。',
    engine: (name) => `引擎为 ${name}。`,
    builtIn: '由内置引擎对弈。',
  },
  noReviewLimit: '在本设备上复盘没有每日次数限制。',
  readiness: {
    title: '离线使用',
    screens: '界面和语言',
    play: '对局、谜题、学堂和复盘',
    ready: '已就绪',
    fetching: (share) => `正在下载：${share}`,
    notServed: '此服务器未提供',
    unavailable: '不可用',
    failed: {
      insecure: '此页面未通过 HTTPS 提供，浏览器无法保存它。',
      storage: '此浏览器的存储空间已满或已停用，无法保存应用。在线对弈不受影响。',
      network: '下载已中断，将在下次连接时继续。',
      program: '此浏览器无法自行运行对局，因此改由服务器运行。',
    },
    update: '新版本已就绪，将在对局之间于首页启用。',
    install: '要安装应用，请在浏览器菜单中选择“安装”或“添加到主屏幕”。',
    licence: '许可证',
    source: '源代码',
  },
};
