import{t as o}from"./chunk-7PELDZWT.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-RR46Y74M.js"));
